"""Released attributes, methods and arguments, put back on a module's classes as it is imported."""

import weakref
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from operator import attrgetter
from typing import Any

from core._moved import keep_constructor

_NOTES = ("offers", "crowning", "leader", "parting")


def _module(name: str) -> Any:
    return import_module(f"gopnichky_bot.{name}")


def _forwarded(owner: Callable[[Any], Any], name: str) -> property:
    return property(
        lambda it: getattr(owner(it), name), lambda it, value: setattr(owner(it), name, value)
    )


def _on_the_clock(name: str, stored_as: str | None = None) -> property:
    def change(live: Any, value: Any) -> None:
        live.clock = replace(live.clock, **{stored_as or name: value})

    return property(lambda live: getattr(live.clock, name), change)


def _notes_of(outbox: Any) -> Any:
    """Its group's. An outbox that belongs to none has notes of its own."""
    own = vars(outbox)
    if "_group" in own and (group := own["_group"]()):
        return group.notes
    if "_notes" not in own:
        row, state = own.get("_row"), _module("store.transaction").GroupState
        own["_notes"] = state(row).notes if row else _module("store.notes").Notes()
    return own["_notes"]


def _outbox(module: Any) -> None:
    def add_report(self: Any, report: Any) -> None:
        for letter in self.letters:
            if letter.id == self.last_id and letter.body.kind == "result":
                letter.body = replace(letter.body, report=report)

    def adopt(self: Any, letter: Any) -> None:
        module.Outbox(letters=[letter]).hand_over(self)

    module.Outbox.add_report, module.Outbox.adopt = add_report, adopt
    for name in _NOTES:
        setattr(module.Outbox, name, _forwarded(_notes_of, name))
    mail = "board letters last_id full_at pages_full_at quiet_until replied_last banished"
    keep_constructor(module.Outbox, " ".join((mail, *_NOTES)))


def _documents(module: Any) -> None:
    for name in ("deadline", "pages", "excused", "extensions", "untimed"):
        setattr(module.Live, name, _on_the_clock(name))
    module.Live.paged, module.Live.seen = _on_the_clock("on_page"), _on_the_clock("seen", "in_chat")
    keep_constructor(
        module.Live,
        "table rules alone_since bumped_at switched_at later_keys called extensions queue report "
        "untimed bare pages paged excused seen deadline think_at",
    )
    load = module.OUTBOX.load

    def load_with_notes(stored: str) -> Any:
        outbox = load(stored)
        if module.is_before_format_3(stored):
            vars(outbox)["_notes"] = module.NOTES.load(stored)
        return outbox

    module.OUTBOX.load = load_with_notes


def _ledger(module: Any) -> None:
    balance = module.Ledger.balance

    async def balance_and_rename(self: Any, code: str, owner: Any = None) -> Any:
        if owner and code == module.wallet(owner):
            await self.rename(owner)
        return await balance(self, code)

    module.Ledger.balance = balance_and_rename


def _moment(name: str) -> property:
    """A column that is saved from the live table, so that has to change with it."""

    def change(state: Any, value: Any) -> None:
        setattr(state.group, name, value)
        if state.live and (value is not None or name == "think_at"):
            setattr(state.live, name, value)

    return property(lambda state: getattr(state.group, name), change)


def _transaction(module: Any) -> None:
    state, transaction = module.GroupState, module.Transaction
    state.deadline, state.think_at = _moment("deadline"), _moment("think_at")
    for name in ("chat_id", "write_at", "leased_until"):
        # Today's code reads `chat_id` many times a tap, so the getter costs no Python call.
        forwarded = _forwarded(attrgetter("group"), name)
        setattr(state, name, forwarded.getter(attrgetter(f"group.{name}")))
    transaction.amendments = cached_property(lambda _: {})
    transaction.amendments.__set_name__(transaction, "amendments")
    unpack, pack = state.outbox.func, vars(transaction)["_pack"]

    def outbox(self: Any) -> Any:
        # Weakly, or every transaction would be left for the garbage collector.
        vars(found := unpack(self)).update(_group=weakref.ref(self), _row=self.row)
        return found

    def pack_as_released(self: Any) -> None:
        opened = vars(self)
        if (live := opened.get("live")) and not live.deadline:  # a table made after its deadline
            live.deadline = self.group.deadline or 0
        own = vars(opened["outbox"]) if "outbox" in opened else {}
        if "_group" not in own and "_notes" in own:
            self.notes = own["_notes"]
        pack(self)
        vars(self.group).update(opened.get("amendments", ()))

    state.outbox.func, transaction._pack = outbox, pack_as_released


RESTORERS = {
    "outbox.queue": _outbox,
    "store.documents": _documents,
    "store.ledger": _ledger,
    "store.transaction": _transaction,
}
