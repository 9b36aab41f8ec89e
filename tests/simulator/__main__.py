import argparse
import gc
import time
from collections import Counter
from contextlib import nullcontext

from gopnichky_bot.runner import run_loop
from tests.simulator.run import simulate
from tests.support import postgres

GAMES_PER_SEED = 40


async def main(games, first_seed, server):
    total, seed, began = Counter(), first_seed, time.monotonic()
    while total["games"] < games:
        total += await simulate(seed, min(games, GAMES_PER_SEED), server)
        print(f"seed {seed}: {total['games']} games, {time.monotonic() - began:.0f} s", flush=True)
        seed += 1
    print(*(f"{count:>9} {what}" for what, count in sorted(total.items())), sep="\n")


parser = argparse.ArgumentParser(prog="python -m tests.simulator")
parser.add_argument("database", choices=["sqlite", "postgres"])
parser.add_argument("--games", type=int, default=GAMES_PER_SEED)
parser.add_argument("--seed", type=int, default=1, help="the first seed")
arguments = parser.parse_args()
with postgres.server() if arguments.database == "postgres" else nullcontext() as address:
    gc.freeze()  # as the bot does
    gc.set_threshold(20_000)
    run_loop(main(arguments.games, arguments.seed, address))
