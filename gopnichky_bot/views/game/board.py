"""The board: the last reveal, the open round and who it waits for."""

from collections.abc import Collection, Sequence

from core.cards import RANKS
from core.game import ROUNDS, Game
from core.seats import Mode, Player
from core.series import Series
from core.table import Table
from gopnichky_bot.outbox.items import Button, Keyboard, Screen
from gopnichky_bot.views.game.ladder import hint_warning
from gopnichky_bot.views.text.names import member_names, mention, safe, seat_names
from gopnichky_bot.views.text.opponents import CHARACTERS
from gopnichky_bot.views.text.words import (
    NBSP,
    RANK_NAMES,
    bank,
    burning,
    duration,
    folded,
    folded_line,
    listed,
    marks,
    paragraphs,
    points,
    prepend_to_quote,
    prizes,
    ranks,
    variant,
)

HANDS_IN_THE_OPEN = 3  # more hands than this would push the buttons off a phone's screen
_ROOMY = 5  # with more players, blank lines would push «Стратегія»'s buttons off the screen
HOW_TO_PLAY = {
    Mode.BLIND: "Клади верхню карту: найстарша бере приз.",
    Mode.STRATEGY: "Обери карту потай: найстарша бере приз.",
}
ACE_IS_LOWEST = "Туз — наймолодша карта."
WHAT_A_MARK_IS = "Бал — за кожного суперника, у якого менше очок."
ANOTHER_TIE = "Ще одна нічия — і призи згорять."
LAID_FOR = "* карту покладено за гравця"


def open_board(
    table: Table,
    seconds: float,
    *,
    mentions: bool,
    calling: Sequence[int] = (),
    notify: bool = True,
    hurried: bool = False,
    private: bool = False,
    queue: Sequence[Player] = (),
    untimed: bool = False,
    throttled: bool = False,
) -> Screen:
    """`calling` are the seats that have just missed their first turn, mentioned if `notify`."""
    game, names = table.dealt, list(map(safe, seat_names(table)))
    heading = f"🃏 <b>Раунд {game.round_number} із {ROUNDS}</b> · {bank(table.pot)}"
    if table.terms.tournament:
        heading += f" · 🏆{NBSP}{len(table.earlier) + 1}/{table.terms.games}"
    if game.rounds:
        heading += f" · туз{NBSP}14" if game.ace == 14 else ""
        story = [verdict(game, names)]
    else:
        story = [f"Партія {table.number} · {variant(table.terms)}", HOW_TO_PLAY[table.terms.mode]]
        if private and (rung := table.opponent):
            story.append(f"<i>{'. '.join(CHARACTERS[rung])}</i>")
    rows = _rows(table, names, mentions=mentions)
    called = [mention(table.seats[s].player if notify else None, names[s]) for s in calling]
    stake = f"На кону: <b>{prizes(game.at_stake)}</b> = {points(game.points(game.at_stake))}"
    strategy = table.terms.mode is Mode.STRATEGY
    hands = [
        f"{name}: <code>{ranks(game.hand(seat))}</code>"
        for seat, name in enumerate(names)
        if strategy and game.rounds
    ]
    small = game.players <= HANDS_IN_THE_OPEN
    absence = _absence(table, calling, called)
    if strategy and not game.rounds:  # a large table has room for this rule only in the quote
        if small:
            story.append(ACE_IS_LOWEST)
        else:
            absence.append(ACE_IS_LOWEST)
    notices = [
        "📱 Гра йде за відкритим столом, тож тут оновлюю зрідка" if throttled else "",
        f"Черга: {', '.join(member_names(queue))}" if queue else "",
        hurry(table, queue) if hurried else "",
    ]
    so_far = _rounds_so_far(table, names, [] if small else hands)
    if strategy:  # the rows of card buttons leave no line to spare, so these go in the quote
        so_far = prepend_to_quote(so_far, [*absence, *notices])
        absence, notices = [], []
    foot = [
        stake if untimed or throttled else f"{stake} · {duration(seconds).replace(' ', NBSP)}",
        *notices,
        f"Далі призи: {ranks(game.prizes_left)}" if strategy and game.prizes_left else "",
        *(["<i>Карти на руках</i>", *hands] if hands and small else []),
        f"<i>{warning}</i>" if private and (warning := hint_warning(table)) else "",
        so_far,
    ]
    text = paragraphs(heading, [*story, *rows, *absence], foot)
    if strategy and game.players > _ROOMY:
        text = text.replace("\n\n", "\n")
    return Screen(text, _keyboard(table, private=private))


def hurry(table: Table, queue: Sequence[Player]) -> str:
    why = "Люди чекають" if queue and len(table.people) == 1 else "Лідера не наздогнати"
    return f"⚡ {why}, тож часу на хід менше"


def final_board(table: Table) -> Screen:
    names = list(map(safe, seat_names(table)))
    heading = f"🏁 <b>Зіграно {ROUNDS} із {ROUNDS}</b> · партія {table.number}"
    reveal = [verdict(table.dealt, names), *_rows(table, names), *_absence(table, [], [])]
    if table.is_final_game:
        return Screen(paragraphs(heading, reveal, _rounds_so_far(table, names, [])))
    title = f"<b>Турнір після {len(table.series.games)} із {table.terms.games} партій</b>"
    legend = "" if table.earlier else f"<i>{WHAT_A_MARK_IS}</i>"
    fairness = folded_key(table, f"Відбиток наступної партії: <code>{table.later[0]}</code>")
    ending = [f"Далі — партія {table.number + 1} 👇", fairness]
    return Screen(paragraphs(heading, reveal, [title, *standings(table, names), legend], ending))


def interrupted(table: Table) -> Screen:
    words = f"⏹ Партію {table.number} з ботом перервано: є живий суперник. Вона не рахується."
    return Screen(paragraphs([words, folded_key(table)]))


def folded_key(table: Table, *more: str) -> str:
    check = f"Перевірити: <code>/perevirka {table.number}</code>"
    return folded("Ключ", f"<code>{table.key}</code>", check, *more)


def standings(table: Table, names: list[str]) -> list[str]:
    return series_lines(table.series, names)


def series_lines(series: Series, names: list[str]) -> list[str]:
    """A line for each seat: its tournament points, and the total score that breaks ties."""
    return [
        f"{series.places[seat]}. {names[seat]} — "
        f"{marks(series.points[seat])} ({points(series.totals[seat])})"
        for seat in series.ranking
    ]


def round_lines(game: Game, names: list[str], laid_for: Collection[tuple[int, int]]) -> list[str]:
    """Every round in a line: the prize, the cards in seat order, and who took it."""
    lines = []
    for number, played in enumerate(game.rounds, 1):
        cards = " ".join(_card(game, number, seat, laid_for) for seat in range(game.players))
        haul = game.points(game.hauls[number - 1])
        if played.taker is not None:
            ending = f"{names[played.taker]}{NBSP}+{haul}"
        else:
            ending = f"нічия, 🔥{NBSP}{haul}" if game.burned_in(number) else "нічия"
        lines.append(f"{number}. {prizes([played.prize])}: <code>{cards}</code> → {ending}")
    return lines


def _card(game: Game, number: int, seat: int, laid_for: Collection[tuple[int, int]]) -> str:
    rank = game.rounds[number - 1].cards[seat]
    return (RANK_NAMES[rank] if rank else "–") + ("*" if (number, seat) in laid_for else "")


def verdict(game: Game, names: list[str]) -> str:
    played, haul = game.rounds[-1], game.hauls[-1]
    if played.taker is not None:
        ending = f"{names[played.taker]} забирає {points(game.points(haul))}"
    elif game.second_tie_burns and len(haul) > 1:
        ending = f"друга нічия поспіль. 🔥 {burning(game.points(haul))}: {prizes(haul)}"
    elif game.over:
        ending = f"нічия. 🔥 {burning(game.points(haul))}"
    elif game.next_tie_burns:
        ending = f"нічия, перегравання. {ANOTHER_TIE}"
    else:
        ending = f"нічия за {prizes([played.prize])}, перегравання"
    return f"Раунд {len(game.rounds)}: {ending}"


def _rows(table: Table, names: list[str], *, mentions: bool = False) -> list[str]:
    """A row for each player: their last card, their score and their state."""
    game, rows = table.dealt, []
    for index, seat in enumerate(table.seats):
        # An invitation's host is not to be disturbed until there is a result.
        notified = mentions and not (table.invited and seat.away)
        row = f"{mention(seat.player if notified else None, names[index])} · {game.scores[index]}"
        if game.rounds:
            card = _card(game, len(game.rounds), index, table.laid_for)
            padded = (card if card.endswith("*") else card + NBSP).rjust(3, NBSP)
            row = f"<b>{row}</b>" if index in game.rounds[-1].leaders else row
            row = f"<code>{padded}</code> {row}"
        rows.append(row + _state(table, index))
    return rows


def _state(table: Table, seat: int) -> str:
    if table.seats[seat].away and not table.over:
        return " 💤"
    if seat not in table.dealt.contenders:
        return ""
    return " ⏳" if seat in table.awaited and table.seats[seat].player else " ✅"


def _absence(table: Table, calling: Sequence[int], called: list[str]) -> list[str]:
    if called:
        move = "тисни «Покласти карту»" if table.terms.mode is Mode.BLIND else "обери карту"
        if not set(calling) <= set(table.dealt.contenders):
            move = "зроби наступний хід"
        several = len(called) > 1
        who = f"{listed(called)} {'пропускають' if several else 'пропускає'} хід"
        return [
            f"⏰ {who} — {'карти' if several else 'карту'} (*) кладу я. Щоб повернутися, {move}."
        ]
    if any(seat.away for seat in table.seats) and not table.over:
        return ["💤 — автогра, карти (*) кладу я. Щоб повернутися, тисни «Автогра»."]
    return [LAID_FOR] if any(number == table.stage - 1 for number, _ in table.laid_for) else []


def _rounds_so_far(table: Table, names: list[str], hands: list[str]) -> str:
    if not table.dealt.rounds:
        return folded_line("Відбиток ключа", table.commitment)
    # Newest first: a folded quote shows only its first lines.
    rounds = reversed(round_lines(table.dealt, names, table.laid_for))
    title = "Карти на руках і перебіг партії" if hands else "Перебіг партії"
    return folded(title, *hands, *rounds, f"Відбиток ключа: <code>{table.commitment}</code>")


def _keyboard(table: Table, *, private: bool) -> Keyboard:
    tag, game = table.tag, table.dealt
    # The autoplay button carries the seats shown as away, so that a tap says what its player saw.
    away = "".join(str(number) for number, seat in enumerate(table.seats, 1) if seat.away)
    auto = Button("Автогра", f"auto:{tag}:{away}".rstrip(":"))
    lay = f"lay:{tag}:{game.round_number}"
    last = Button("Здатися", f"resign:{tag}") if private else Button("Граю наступну", f"next:{tag}")
    asides = auto, last
    if table.terms.mode is Mode.BLIND:
        return (Button("🃏 Покласти карту", lay, style="primary"),), asides
    # A spent card leaves a gap, so that the other cards' buttons do not move.
    held = game.hand(0) if private else RANKS
    gap = Button("·", f"hand:{tag}")
    picks = tuple(
        Button(RANK_NAMES[rank], f"{lay}:{rank}") if rank in held else gap for rank in RANKS
    )
    # In private the keyboard itself shows the hand, so «Мої карти» is not needed.
    aid = Button("💡 Підказка", f"hint:{tag}") if private else Button("Мої карти", f"hand:{tag}")
    return picks[:7], picks[7:], (aid, *asides)
