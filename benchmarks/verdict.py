"""Budgets. A run goes on past one that is missed, and then exits 1 naming each."""

missed: list[str] = []


def require(kept: bool, otherwise: str) -> None:
    if not kept:
        missed.append(otherwise)
        print(f"MISSED: {otherwise}", flush=True)
