"""The bot behind a real nginx, set up as the deploy guide says."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.support.browser import keep_laying
from tests.support.games import new_group, sandbox
from tests.support.guide import block_under
from tests.support.marks import missing, on_sqlite
from tests.support.pages import home_address
from tests.support.postgres import free_port, listens
from tests.support.process import run, serving, settings_for, until

pytestmark = [pytest.mark.slow, on_sqlite]


@asynccontextmanager
async def nginx(folder, port, location):
    if not (program := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")):
        missing("no nginx: install it")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    own_files = "".join(f"{kind}_temp_path .;" for kind in kinds)
    (folder / "conf").write_text(
        "daemon off; master_process off; pid pid; events {} "
        f"http {{ access_log off; {own_files} server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    proxy = await asyncio.create_subprocess_exec(
        program, "-p", folder, "-c", "conf", "-e", "stderr"
    )
    try:
        await until(lambda: listens(port))
        yield
    finally:
        proxy.kill()
        await proxy.wait()


@pytest.mark.parametrize(
    ("path", "stripping"),
    [("", ""), ("/karty", ""), ("/karty", "/")],
    ids=["root", "path", "stripped"],
)
async def test_doctor_names_the_missing_upgrade_and_with_it_a_game_plays(
    empty_url, phones, http, tmp_path, path, stripping
):
    async with sandbox() as api:
        address = api.telegram.main_app = f"http://127.0.0.1:{(port := free_port())}{path}"
        settings = settings_for(
            api, empty_url, webhook=True, WEBHOOK_URL=address, METRICS_TOKEN="x" * 16
        )
        advised = block_under("Behind nginx").replace("8080", f"{settings['PORT']}{stripping}")
        advised = advised.replace("location /", f"location {path or '/'}")
        defaults = advised.partition(";")[0] + "; }"
        async with serving(settings):
            async with nginx(tmp_path, port, defaults):
                code, output = await run("doctor", **settings)
            [fault] = [line for line in output.splitlines() if line.startswith("FAULT")]
            assert code == 1 and "no WebSocket" in fault and "Upgrade $http_upgrade" in fault

            async with nginx(tmp_path, port, advised):
                assert (await run("doctor", **settings))[0] == 0
                for route, status in (("healthz", 200), ("metrics", 401)):
                    async with http.get(f"{address}/{route}") as reply:
                        assert reply.status == status
                [member] = (chat := new_group(api, 1)).members.values()
                member.say("/help")
                await until(lambda: chat.from_bot)

                page = await phones.launch(home_address(api.telegram, member))
                await page.get_by_role("button", name="Грати з ботом").click()
                playing = asyncio.create_task(keep_laying(page, 0))
                while not playing.done():
                    await page.clock.run_for(200)
                await playing
                await page.goto(await page.get_by_role("link", name="Повтор").get_attribute("href"))
                await expect(page.locator("#checks .ok")).to_have_count(4)
