import argparse
import asyncio
import gc
from collections.abc import Callable, Coroutine
from contextlib import nullcontext
from functools import partial

from benchmarks.budgets import finish
from benchmarks.compare import compare
from benchmarks.crowds import crowds, pages
from benchmarks.duels import duels
from benchmarks.footprint import growth, idle, memory
from benchmarks.midnight import midnight
from benchmarks.neighbours import neighbours
from benchmarks.personal import personal
from benchmarks.scale import home, scale
from benchmarks.solo import solo
from benchmarks.speed import answers, speed
from tests.support import postgres

Part = Callable[[str | None], Coroutine[None, None, None]]
"""It is given a Postgres server's address, or None for SQLite."""

USUAL: list[Part] = [crowds, pages, solo, speed, memory, idle]
LONG: list[Part] = [answers, growth, scale, home, personal, neighbours, duels, midnight]

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parts = {part.__name__: part for part in USUAL + LONG}
parser.add_argument("--only", choices=list(parts))
parser.add_argument("--database", choices=["postgres", "sqlite"], default="postgres")
parser.add_argument("--against", metavar="COMMIT", help="only compare CPU with this commit's")
arguments = parser.parse_args()
gc.freeze()  # or our own collections would be timed as the bot's delays

if arguments.against:
    parts = {"compare": partial(compare, commit=arguments.against)}
elif arguments.only:
    parts = {arguments.only: parts[arguments.only]}
else:
    parts = {part.__name__: part for part in USUAL}
for name, part in parts.items():
    print(f"== {name} on {arguments.database}", flush=True)
    on_postgres = arguments.database == "postgres"
    with postgres.server(durable=True) if on_postgres else nullcontext() as server:
        asyncio.run(part(server))
finish()
