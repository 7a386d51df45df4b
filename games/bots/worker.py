"""How a process that thinks for the server starts."""

import os
import signal
from multiprocessing import parent_process
from threading import Thread


def start_worker(niceness: int) -> None:
    # Ctrl+C reaches the whole process group, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A server that is killed cannot stop its workers."""
    if parent := parent_process():
        parent.join()
        os._exit(0)
