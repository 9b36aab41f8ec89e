import os

import pytest

both_ways = pytest.mark.parametrize("webhook", [False, True], ids=["polling", "webhook"])
on_postgres = pytest.mark.parametrize("database_server", ["postgres"], indirect=True)
on_sqlite = pytest.mark.parametrize("database_server", ["sqlite"], indirect=True)
"""For tests to which the database makes no difference."""


def missing(what):
    """A developer's machine may lack it; CI may not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)
