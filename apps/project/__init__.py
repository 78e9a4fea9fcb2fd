"""Settings, URLs, the command line and the embedded servers."""

import os

# Before numpy is imported. Our matrices are small, and BLAS threads that wait for a busy core make them far slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
