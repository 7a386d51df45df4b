"""Start-up code for the worker processes that compute bot moves and reviews."""

import os
import signal
from multiprocessing import parent_process
from threading import Thread


def start_worker(niceness: int) -> None:
    # Ctrl+C reaches the whole process group. Ignore it here, and let the server handle it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Exit when the server's process ends, because a killed server cannot stop its workers."""
    if parent := parent_process():
        parent.join()
        os._exit(0)
