"""The start of a search process. It is apart from the rest so that such a process imports little."""

import multiprocessing
import os
import signal
import threading


def prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the bot stops its own processes
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
