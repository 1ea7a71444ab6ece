"""The machine that the engines run on: its cores, its memory and its libraries."""

import ctypes
import os

# Beyond four, more threads cost more than they gain on work this small.
CORES = min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 4)


def release_free_memory() -> None:
    """Hands freed memory back to the system. Glibc keeps it otherwise, in a heap for each thread."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
