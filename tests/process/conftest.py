import pytest

from tests.support.games import sandbox


@pytest.fixture
async def api():
    async with sandbox() as server:
        yield server
