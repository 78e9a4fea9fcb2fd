from django.dispatch import Signal

# Sent with `organisation` and `member`, in the transaction in which the organisation's embedding model changes.
model_changed = Signal()
