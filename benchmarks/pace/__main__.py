import sys

from benchmarks.pace.report import main

if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
