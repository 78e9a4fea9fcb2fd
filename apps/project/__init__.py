"""Settings, URLs, the command line and the embedded servers."""

import gc
import os

# Before numpy is imported. Our matrices are small, and BLAS threads that wait for a busy core make them far slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Python looks for cycles after every 700 new objects, which takes a seventh of our time and seldom finds any.
gc.set_threshold(max(gc.get_threshold()[0], 10_000))
