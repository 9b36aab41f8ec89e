import pytest

on_postgres = pytest.mark.parametrize("database_server", ["postgres"], indirect=True)
on_sqlite = pytest.mark.parametrize("database_server", ["sqlite"], indirect=True)
"""For tests to which the database makes no difference."""
