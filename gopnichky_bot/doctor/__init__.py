"""`gopnichky doctor`: what an operator would otherwise find out the hard way."""

from collections.abc import AsyncIterator

from gopnichky_bot import logs
from gopnichky_bot.config.settings import DatabaseSettings, Settings, load, misspellings
from gopnichky_bot.doctor import database, telegram
from gopnichky_bot.doctor.findings import Finding, Status, fault, fine
from gopnichky_bot.errors import CannotRun


async def examine(chat_id: int | None) -> bool:
    """Print a line for each check. True if none of them found a fault."""
    given: DatabaseSettings | None = None
    problems = []
    for kind in (Settings, DatabaseSettings):  # with no token, the database can still be checked
        try:
            given = load(kind)
            problems += misspellings()
            break
        except CannotRun as error:
            problems.append(str(error))
    secrets = given.secrets if given else []
    logs.configure(secrets)
    sound = True
    async for finding in _findings(given, list(dict.fromkeys(problems)), chat_id):
        words = logs.one_line(finding.words, secrets)
        print(f"{finding.status:<6}{finding.check}: {words}", flush=True)
        if finding.status is Status.FAULT:
            sound = False
    return sound


async def _findings(
    given: DatabaseSettings | None, problems: list[str], chat_id: int | None
) -> AsyncIterator[Finding]:
    for problem in problems:
        yield fault("settings", problem)
    if not problems:
        yield fine("settings", "all are valid")
    if isinstance(given, Settings):
        yield _metrics(given.metrics_token)
        yield fine("contact", given.contact or "none: CONTACT tells players how to reach you")
    if given:
        async for finding in database.check(given):
            yield finding
    if isinstance(given, Settings):
        async for finding in telegram.check(given, chat_id):
            yield finding


def _metrics(token: str | None) -> Finding:
    if token is None:
        return fine("metrics", "off: METRICS_TOKEN turns them on")
    return fine("metrics", "at /metrics, for the bearer of METRICS_TOKEN")
