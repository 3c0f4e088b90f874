"""`make bench`: every benchmark, or those named, as a Markdown table. docs/performance.md has the method."""

import argparse
import gc
import os
import platform
import signal
import time

import uvloop

from benchmarks.speed.figures import FULL, QUICK
from benchmarks.speed.rows import ROWS


async def report(names, size):
    began = time.monotonic()
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores\n")
    print("| Measure | Result | Target | |\n|---|---|---|---|", flush=True)
    for name in names:
        gc.collect()  # or the last row's sandbox is cleared away in the middle of this one
        async for figure in ROWS[name](size):
            print(figure, flush=True)
    print(f"\n{time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--quick", action="store_true", help="small runs, with rough figures")
    options = parser.parse_args()
    if unknown := [name for name in options.rows if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]!r}: choose from {', '.join(ROWS)}")
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))  # to clear up
    uvloop.run(report(options.rows or ROWS, QUICK if options.quick else FULL))
