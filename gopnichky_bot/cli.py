"""The `gopnichky` command.

The bot takes a second to import, so only the commands that need it import it.
"""

import gc
import io
import json
import logging
import sys
from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar

import typer

from core.seats import FEWEST_PLAYERS, MOST_PLAYERS, Mode
from gopnichky_bot import __version__, logs
from gopnichky_bot.admin import people, standings, switches
from gopnichky_bot.admin.change_bot import change_bot as hand_to_another_bot
from gopnichky_bot.admin.connecting import open_groups
from gopnichky_bot.admin.copy import copy_all
from gopnichky_bot.admin.restored import after_a_restore
from gopnichky_bot.admin.stats import as_table, figures
from gopnichky_bot.admin.verify import lines as deal_lines
from gopnichky_bot.clock import Clock
from gopnichky_bot.config.settings import (
    DatabaseSettings,
    S,
    Settings,
    database_at,
    load,
    misspellings,
)
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.progress import on_a_terminal
from gopnichky_bot.runner import execute, until_stopped
from gopnichky_bot.store.audit.checks import audit as find_faults
from gopnichky_bot.store.db.migrations import migrate as upgrade_schema
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.views.text.names import units

T = TypeVar("T")
_User = Annotated[int, typer.Option(metavar="ID", help="The person's Telegram id.")]
_Chat = Annotated[int, typer.Option(metavar="ID", help="The chat's Telegram id.")]

_LONGEST_NOTE = 120

cli = typer.Typer(
    help="Гопнічкі: a card game for Telegram groups.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"gopnichky {__version__}")
        raise typer.Exit


@cli.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None: ...


@cli.command()
def run(
    drop_webhook: Annotated[
        bool, typer.Option("--drop-webhook", help="Remove a registered webhook in order to poll.")
    ] = False,
) -> None:
    """Migrate if needed, then serve: by webhook if WEBHOOK_URL is set, otherwise by polling."""
    settings = _load(Settings)
    from gopnichky_bot.app import App

    async def serve() -> None:
        await App(settings, Clock()).serve(drop_webhook=drop_webhook)

    execute(until_stopped(serve()), settings)


@cli.command()
def demo(port: Annotated[int, typer.Option(min=0, max=65535)] = 8000) -> None:
    """Play the real bot on a local chat page. Needs no token."""
    from gopnichky_bot.demo import run_demo

    execute(until_stopped(run_demo(port)), DatabaseSettings())


@cli.command()
def doctor(
    chat: Annotated[
        int | None,
        typer.Option(metavar="ID", help="Also send, edit and delete sample messages in this chat."),
    ] = None,
) -> None:
    """Check the settings, the database and Telegram. Exits 1 on a fault."""
    from gopnichky_bot.doctor import examine

    raise typer.Exit(0 if execute(examine(chat), DatabaseSettings()) else 1)


@cli.command()
def migrate() -> None:
    """Bring the database schema up to date."""
    settings = _load(DatabaseSettings)
    execute(upgrade_schema(settings.database_url), settings)
    print("The schema is up to date.")


@cli.command()
def audit() -> None:
    """Recompute every balance, pot and standing from history. Exits 1 if anything differs."""
    settings = _load(DatabaseSettings)
    faults = execute(find_faults(settings.database_url, on_a_terminal), settings)
    print("\n".join(faults) or "Every balance and pot agrees with its history.")
    raise typer.Exit(1 if faults else 0)


@cli.command()
def restored() -> None:
    """After restoring a backup, call off its tables and invitations: their keys may be known."""
    print(_with_groups(after_a_restore))


@cli.command()
def recount() -> None:
    """Rebuild weeks, ratings, rivalries and badges from past games."""
    print(f"Groups recounted: {_with_groups(standings.recount)}.")


@cli.command()
def export(user: _User) -> None:
    """Print everything held about a person, as JSON."""
    _with_groups(lambda groups: people.export_to(sys.stdout, groups, user))


@cli.command()
def erase(
    user: _User, yes: Annotated[bool, typer.Option("--yes", help="It cannot be undone.")] = False
) -> None:
    """Erase a person at once. Their chips return to the mint."""
    if not yes:
        raise CannotRun("An erasure cannot be undone: add --yes to go ahead.")
    print(_with_groups(lambda groups: people.erase(groups, user)))


@cli.command()
def adjust(
    chat: _Chat,
    user: _User,
    by: Annotated[int, typer.Option(metavar="N", help="Chips to add; negative to take.")],
    note: Annotated[str, typer.Option(help="Why. They will see it in /istoriya.")],
) -> None:
    """Correct a wallet by a transfer."""
    if not (note := _note(note)):
        raise CannotRun("--note must say why.")
    print(_with_groups(lambda groups: people.adjust(groups, chat, user, by, note)))


@cli.command()
def pause(note: Annotated[str, typer.Option(help="For players who try to open one.")] = "") -> None:
    """Open no new tables anywhere. Live ones finish."""
    note = _note(note)
    print(_with_groups(lambda groups: switches.pause(groups, note)))


@cli.command()
def resume() -> None:
    """End a pause."""
    print(_with_groups(switches.resume))


@cli.command()
def block(chat: _Chat) -> None:
    """Stop serving a chat. Its lobby is refunded, and its dealt game finishes."""
    print(_with_groups(lambda groups: switches.block(groups, chat)))


@cli.command()
def unblock(chat: _Chat) -> None:
    """Serve a blocked chat again."""
    print(_with_groups(lambda groups: switches.unblock(groups, chat)))


@cli.command()
def change_bot(yes: Annotated[bool, typer.Option("--yes", help="Go ahead.")] = False) -> None:
    """Hand the database to the bot in BOT_TOKEN. Without --yes, only say what would be lost."""
    settings = _load(Settings)
    from gopnichky_bot.app import ask_who_it_is

    async def job() -> str:
        async with open_groups(settings.database_url) as groups:
            return await hand_to_another_bot(groups, await ask_who_it_is(settings), sure=yes)

    print(execute(job(), settings))


@cli.command()
def stats(as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """Count groups, players and games: today, in 7 and 30 days, and in all."""
    found = _with_groups(figures)
    print(json.dumps(found) if as_json else as_table(found))


@cli.command()
def copy(
    to: Annotated[str, typer.Option(metavar="URL", help="An empty SQLite or Postgres database.")],
    with_faults: Annotated[
        bool, typer.Option("--with-faults", help="Copy data that fails the audit, as it is.")
    ] = False,
) -> None:
    """Copy everything, live games too, into an empty database. Then audit and compare."""
    source, target = _load(DatabaseSettings), database_at(to, "--to")
    work = copy_all(source.database_url, target.database_url, on_a_terminal, audit=not with_faults)
    rows = execute(work, source, target)
    verdict = "was not audited" if with_faults else "passes the audit"
    print(f"Rows copied: {rows}. The copy equals the original, and {verdict}.")


@cli.command()
def verify(
    key: Annotated[str, typer.Argument(help="The key published with the result.")],
    players: Annotated[int, typer.Option(min=FEWEST_PLAYERS, max=MOST_PLAYERS)],
    words: Annotated[str, typer.Option(help="One per seat, joined with commas: 'кіт,,'.")] = "",
    ace: Annotated[int, typer.Option(help="What the ace prize is worth: 1 or 14.")] = 1,
    mode: Annotated[Mode, typer.Option(help="How the game was played.")] = Mode.BLIND,
) -> None:
    """Print a key's commitment, its piles and the blind game's result. Needs no database."""
    print(*deal_lines(key, players, words, ace, mode), sep="\n")


def main() -> None:
    # Collect less often: by then most objects of taps in flight are freed, so pauses are short.
    gc.set_threshold(5000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # ranks and suits fit no legacy code page
    try:
        cli(prog_name="gopnichky")
    except CannotRun as error:
        sys.exit(str(error))
    finally:
        gc.freeze()  # or the exit would walk every imported object


def _load(kind: type[S]) -> S:
    settings = load(kind)
    logs.configure(settings.secrets)
    for warning in misspellings():
        logging.warning("%s", warning)
    return settings


def _with_groups(work: Callable[[Groups], Awaitable[T]]) -> T:
    settings = _load(DatabaseSettings)

    async def job() -> T:
        async with open_groups(settings.database_url) as groups:
            return await work(groups)

    return execute(job(), settings)


def _note(typed: str) -> str:
    """Check an operator's note and collapse its spaces. It must fit in a tap's answer."""
    note = " ".join(typed.split())
    if not note.isprintable() or units(note) > _LONGEST_NOTE:
        raise CannotRun(f"--note is plain text of up to {_LONGEST_NOTE} characters.")
    return note
