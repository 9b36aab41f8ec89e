import argparse
import asyncio
import gc
import sys
from contextlib import nullcontext

from benchmarks.crowds import crowds, pages
from benchmarks.footprint import idle, memory
from benchmarks.moves import moves, solo
from benchmarks.neighbours import neighbours
from benchmarks.personal import personal
from benchmarks.scale import home, scale
from benchmarks.speed import speed
from benchmarks.verdict import missed
from tests.support import postgres

PARTS = {"speed": speed, "idle": idle, "scale": scale, "memory": memory, "neighbours": neighbours}
PARTS |= {
    "home": home,
    "personal": personal,
    "moves": moves,
    "solo": solo,
    "pages": pages,
    "crowds": crowds,
}
DATABASES = ("postgres", "sqlite")

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("--only", choices=PARTS)
parser.add_argument("--database", choices=DATABASES)
arguments = parser.parse_args()
gc.freeze()  # or our own collections would be timed as the bot's delays

for name in [arguments.only] if arguments.only else PARTS:
    for database in [arguments.database] if arguments.database else DATABASES:
        print(f"== {name} on {database}", flush=True)
        with postgres.server(durable=True) if database == "postgres" else nullcontext() as server:
            asyncio.run(PARTS[name](server))
sys.exit("\n".join(f"Missed: {what}" for what in missed) or None)
