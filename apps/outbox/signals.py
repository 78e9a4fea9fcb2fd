from django.dispatch import Signal

# Before each try, with `delivery`. A receiver raises a `Problem` if its member may no longer see what it tells.
sending = Signal()
