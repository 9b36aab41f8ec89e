"""Rows written in format 1 must open whole for ever. Never edit `format_1.json`."""

import json
from pathlib import Path

from tests.support.world import plain

ROWS = json.loads((Path(__file__).parent / "format_1.json").read_text(encoding="utf-8"))


async def test_a_live_game_stored_in_format_1_plays_on(world):
    for table, rows in ROWS.items():
        for row in rows:
            names, values = ", ".join(row), ", ".join(f":{name}" for name in row)
            await world.sql(f"INSERT INTO {table} ({names}) VALUES ({values})", **row)
    group = world.group(chat_id=-5)
    olya, _ = group.people[:2] = group.person("Оля", 11), group.person("Іван", 12)

    await world.wait(100)
    assert "Раунд 3 із 13" in group.board.text and "✅ Оля" in group.board.text
    assert (await olya.taps("Мої карти")).endswith("кладеш К♠")
    assert any("місце" in plain(message.text) for message in group.chat.from_bot)
    await group.play()
    assert sum((await group.balances()).values()) == 2000
    assert "кіт," in await olya.says("/perevirka 1")
    assert "ставка 100" in await olya.says("/gra")
