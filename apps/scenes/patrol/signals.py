from django.dispatch import Signal

# Each is sent with `alarm`, inside the transaction that changes it. An alarm that soon comes back is raised again.
raised = Signal()
cleared = Signal()
