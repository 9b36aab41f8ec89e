"""The routes: `GET /healthz`, and the webhook and `GET /metrics` if they are wanted."""

import asyncio
import hmac
from collections.abc import Collection
from urllib.parse import urlsplit

from aiohttp import web

from gopnichky_bot.runtime.inbound.webhook import LARGEST_BODY, PATH, Webhook
from gopnichky_bot.runtime.metrics import Metrics
from gopnichky_bot.runtime.monitoring.health import Health
from gopnichky_bot.runtime.supervisor import Supervisor
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.outages import DatabaseAway, ReadOnly, WritesRefused

PING_SECONDS = 3
_METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8"


def routes(
    database: Database,
    supervisor: Supervisor,
    webhook: Webhook | None,
    health: Health,
    bases: Collection[str],
) -> web.Application:
    async def healthz(_: web.Request) -> web.Response:
        try:
            async with asyncio.timeout(PING_SECONDS):
                await database.ping()  # the result of the test write may be a second old
                await health.require()
            states = {"database": "ok"}
        except (ReadOnly, WritesRefused):
            states = {"database": "read-only"}
        except (DatabaseAway, TimeoutError):
            states = {"database": "away"}
        states |= supervisor.health()
        return web.json_response(states, status=200 if set(states.values()) == {"ok"} else 503)

    application = web.Application(client_max_size=LARGEST_BODY + 1)
    application.add_routes(web.get(f"{base}/healthz", healthz) for base in bases)
    if webhook:
        for base in bases:
            application.router.add_post(base + PATH, webhook.receive)
    return application


def bases_of(*addresses: str | None) -> set[str]:
    """The path prefixes under which to serve every route.

    A proxy may pass an address's own path on, strip it, or leave a slash in its place.
    """
    paths = {urlsplit(address).path for address in addresses if address} - {""}
    return {"", "/", *paths} if paths else {""}


def add_metrics(
    application: web.Application, metrics: Metrics, token: str, bases: Collection[str]
) -> None:
    async def scrape(request: web.Request) -> web.Response:
        scheme, _, offered = request.headers.get("Authorization", "").partition(" ")
        known = hmac.compare_digest(offered.strip().encode(errors="replace"), token.encode())
        if not (known and scheme.lower() == "bearer"):
            raise web.HTTPUnauthorized(headers={"WWW-Authenticate": "Bearer"})
        headers = {"Content-Type": _METRICS_TYPE, "Cache-Control": "no-store"}
        return web.Response(body=await metrics.page(), headers=headers)

    application.add_routes(web.get(f"{base}/metrics", scrape) for base in bases)
