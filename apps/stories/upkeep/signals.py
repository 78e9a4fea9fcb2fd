from django.dispatch import Signal

# Sent with `withdrawal` and the `traces` that counted against the story, inside the transaction that withdraws it.
withdrawn = Signal()
