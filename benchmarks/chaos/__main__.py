"""`make chaos`."""

import argparse
import asyncio
import sys
import time

from benchmarks.chaos.storm import run_storm

parser = argparse.ArgumentParser(description="Kill the bot again and again in mid-game, and audit the games.")
parser.add_argument("--kills", type=int, default=100)
parser.add_argument("--games", type=int, default=50, help="under way at any time")
parser.add_argument("--cups", type=int, default=3, help="under way at any time, besides the games")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--life", type=float, default=1.5, help="the most seconds that a bot is left to run")
parser.add_argument(
    "--redis-every", type=int, default=5, help="kill Redis too, once in so many kills; 0 for never"
)
options = parser.parse_args()

began = time.monotonic()
patience = 120 + 10 * options.kills
figures = asyncio.run(
    run_storm(
        options.kills,
        options.games,
        options.seed,
        options.life,
        patience,
        lambda line: print(line, file=sys.stderr),
        options.redis_every,
        options.cups,
    )
)
for name, count in figures.items():
    print(f"{name:20}{count:8,}")
print(f"Nothing was lost or applied twice, in {time.monotonic() - began:.0f} s.")
