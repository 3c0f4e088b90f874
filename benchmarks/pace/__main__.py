"""`python -m benchmarks.pace [GAMES]`. A full run also holds the targets and renews the lobby's estimates."""

import sys

from benchmarks.pace.estimates import write_estimates
from benchmarks.pace.report import report

if __name__ == "__main__":
    if sys.argv[1:]:
        report(int(sys.argv[1]))
    else:
        missed = report(500)
        write_estimates(50)
        sys.exit(f"Over their targets: {missed}" if missed else 0)
