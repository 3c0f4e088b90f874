"""Fits the weights of the computer players: `python -m tools.fitting --help`."""

import os

# The matrices are small: more threads only spin, and may add in another order.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
