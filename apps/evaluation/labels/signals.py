from django.dispatch import Signal

# Sent with `label`, in the transaction that makes it the verdict of `label.case`. It is sent again when that verdict
# is corrected or overruled, so a receiver undoes what no longer holds. A receiver may return the id of a ticket.
labelled = Signal()
