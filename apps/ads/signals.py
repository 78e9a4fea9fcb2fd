"""What this app tells the apps above it."""

from django.dispatch import Signal

# An account's figures changed. Sent with `account`, in the transaction of an import, an undo or the demo's top-up.
imported = Signal()
# An account's target ROI, budgets or bids changed. Sent with `account`, in that transaction.
goals_set = Signal()
