"""The one thread in which all pictures are drawn.

The cached fonts are not for two threads, and the allocator keeps a picture's worth of memory for every
thread that has ever drawn one.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from typing import ParamSpec

P = ParamSpec("P")

_DRAWING_THREAD = ThreadPoolExecutor(1, "drawing")


def in_drawing_thread(draw: Callable[P, bytes]) -> Callable[P, bytes]:
    @wraps(draw)
    def wait_for_picture(*args: P.args, **kwargs: P.kwargs) -> bytes:
        return _DRAWING_THREAD.submit(draw, *args, **kwargs).result()

    return wait_for_picture
