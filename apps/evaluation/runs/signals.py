from django.dispatch import Signal

# Both are sent once for a run, in the transaction that finishes it, with `run` and with `broke` and `mended`: the
# results that differ from those of the run before.
run_finished = Signal()
# Its score is below its task's threshold. A run with no score sends only the first.
fell_short = Signal()
