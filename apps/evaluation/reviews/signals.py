from django.dispatch import Signal

# Sent with `review`, once, in the transaction that gives it an outcome. Receivers look at `review.subject`.
reviewed = Signal()
