"""The board: the last reveal, the open round and who it waits for."""

from core.cards import RANKS
from core.game import ROUNDS, Game
from core.seats import Mode
from core.table import Table
from gopnichky_bot.outbox.letters import Button, Keyboard, Screen
from gopnichky_bot.views.names import mention, safe, seat_names
from gopnichky_bot.views.words import (
    NBSP,
    RANK_NAMES,
    bank,
    burning,
    card,
    duration,
    folded,
    listed,
    paragraphs,
    points,
    prizes,
    ranks,
    variant,
)

HANDS_IN_THE_OPEN = 3  # at a larger table they would push the buttons off a phone's screen


def open_board(table: Table, seconds: float, *, mentions: bool) -> Screen:
    game, names = table.dealt, list(map(safe, seat_names(table)))
    heading = f"🃏 <b>Раунд {game.round_number} із {ROUNDS}</b> · {bank(table.pot)}"
    stake = f"На кону: <b>{prizes(game.at_stake)}</b> = {points(game.points(game.at_stake))}"
    players = [
        f"{_status(table, index)} {mention(seat.player if mentions else None, names[index])}"
        f" — {game.scores[index]}{' · автогра' if seat.away else ''}"
        for index, seat in enumerate(table.seats)
    ]
    strategy = table.terms.mode is Mode.STRATEGY
    if game.rounds:
        story = _last_reveal(game, names)
    else:
        task = "Обери карту потай" if strategy else "Клади верхню карту зі свого стосу"
        story = [f"Партія {table.number} · {variant(table.terms)}", f"{task}: найстарша бере приз."]
    text = paragraphs(
        heading,
        story,
        [stake, *players],
        _cards_left(game, names) if strategy else "",
        [f"⏱ На хід — {duration(seconds)}", _rounds_so_far(table, names)],
    )
    return Screen(text, _keyboard(table))


def final_board(table: Table) -> Screen:
    names = list(map(safe, seat_names(table)))
    heading = f"🏁 <b>Зіграно {ROUNDS} із {ROUNDS}</b> · партія {table.number}"
    reveal = _last_reveal(table.dealt, names)
    return Screen(paragraphs(heading, reveal, _rounds_so_far(table, names)))


def round_lines(game: Game, names: list[str]) -> list[str]:
    """Every round in a line: the prize, the cards in seat order, and who took it."""
    lines = []
    for index, played in enumerate(game.rounds):
        cards = " ".join(card(c, seat) if c else "–" for seat, c in enumerate(played.cards))
        haul = game.points(game.hauls[index])
        if played.taker is not None:
            ending = f"{names[played.taker]}{NBSP}+{haul}"
        else:
            ending = "нічия" if index + 1 < ROUNDS else f"нічия, 🔥{NBSP}{haul}"
        lines.append(f"{index + 1}. {prizes([played.prize])}: {cards} → {ending}")
    return lines


def _last_reveal(game: Game, names: list[str]) -> list[str]:
    played, haul = game.rounds[-1], game.hauls[-1]
    cards = [
        f"{names[seat]}{NBSP}"
        + (f"<b>{card(rank, seat)}</b>" if seat in played.leaders else card(rank, seat))
        for seat, rank in enumerate(played.cards)
        if rank
    ]
    if played.taker is not None:
        verdict = f"🎯 {names[played.taker]} забирає {points(game.points(haul))}"
    elif game.over:
        verdict = f"🔥 Нічия! {burning(game.burned)}"
    else:
        verdict = f"⚔️ Нічия! Перегравання: {listed([names[seat] for seat in played.leaders])}"
    title = f"Раунд {len(game.rounds)}, {'призи' if len(haul) > 1 else 'приз'} {prizes(haul)}"
    return [title, f"{NBSP}· ".join(cards), verdict]


def _status(table: Table, seat: int) -> str:
    if seat not in table.dealt.contenders:
        return "▫️"
    return "⏳" if seat in table.awaited and table.seats[seat].player else "✅"


def _cards_left(game: Game, names: list[str]) -> list[str]:
    lines = [f"Призи попереду: {ranks(game.prizes_left)}" if game.prizes_left else ""]
    if game.rounds:
        hands = [f"{name}: {ranks(game.hand(seat))}" for seat, name in enumerate(names)]
        small = game.players <= HANDS_IN_THE_OPEN
        lines += ["<i>Карти на руках</i>", *hands] if small else [folded("Карти на руках", *hands)]
    return lines


def _rounds_so_far(table: Table, names: list[str]) -> str:
    # Newest first: a folded quote shows only its first lines.
    rounds = reversed(round_lines(table.dealt, names))
    title = "Перебіг партії" if table.dealt.rounds else "Перевірка чесності"
    return folded(title, *rounds, f"Відбиток ключа: <code>{table.commitment}</code>")


def _keyboard(table: Table) -> Keyboard:
    tag, round_number = table.tag, table.dealt.round_number
    auto = Button("Автогра", f"auto:{tag}")
    if table.terms.mode is Mode.BLIND:
        return ((Button("🃏 Покласти карту", f"lay:{tag}:{round_number}", style="primary"), auto),)
    picks = tuple(Button(RANK_NAMES[rank], f"lay:{tag}:{round_number}:{rank}") for rank in RANKS)
    return picks[:7], picks[7:], (Button("Мої карти", f"hand:{tag}"), auto)
