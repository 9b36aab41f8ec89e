"""A private game's extras: the ladder, hints and giving up."""

from core.computer.advice import Advice, Reason
from core.ladder import WINS_TO_CLIMB, Climb, Rung
from core.table import Table
from gopnichky_bot.outbox.items import Button, Screen
from gopnichky_bot.views.text.opponents import CHARACTERS, name_of
from gopnichky_bot.views.text.words import RANK_NAMES, copyable, paragraphs

CHOOSE = "Обирай суперника."
PLAY_ON = "Граємо далі!"
RESIGNED = "Партію завершено."
ALREADY_OVER = "Ця партія вже скінчилася."
HOW_TO_CLIMB = "Дві перемоги поспіль без підказок відкривають наступного."
OPPONENTS = Button("🪜 Суперники", "ladder")
_WHY = {
    Reason.CERTAIN_WIN: "з нею перемога гарантована, хай що покладе суперник",
    Reason.LAST_PRIZE: "призів більше не буде, тож берегти нічого",
    Reason.SURE: "суперникам нічим її побити",
    Reason.BEATS_HABIT: "у суперника є звичка, а це найдешевша карта, що її б’є",
    Reason.CHEAPEST_LIKELY: "це найдешевша карта, яка, найімовірніше, візьме приз",
    Reason.LIKELY: "вона, найімовірніше, візьме приз, ще й із запасом",
    Reason.SMALL_PRIZE: "приз дрібний, а попереду є дорожчі",
    Reason.LOSE_CHEAPLY: "суперник, схоже, витратить старшу карту, а ти відбудешся дешево",
    Reason.SAVE_HIGH: "найстаршу карту краще зберегти для дорожчого призу",
    Reason.WORTH_A_TRY: "може й не вийти, але дорожчого призу вже не буде",
    Reason.BEST_SHOT: "може й не вийти, але старшої в тебе немає",
}


def opponents(climb: Climb) -> Screen:
    lines = [
        f"<b>{name_of(rung)}</b>. {about}" if rung <= climb.rung else f"🔒 {name}"
        for rung, (name, about) in CHARACTERS.items()
    ]
    rule = f"{HOW_TO_CLIMB} Поза чергою: /gra важко"
    text = paragraphs(
        "🪜 <b>Суперники</b>", lines, copyable(rule) if climb.rung < max(Rung) else ""
    )
    return Screen(text, tuple((_challenge(rung),) for rung in Rung if rung <= climb.rung))


def progress(table: Table, before: Climb, after: Climb) -> str:
    """A result's line on the person's progress up the ladder, if there is anything to tell."""
    if after.rung > before.rung:
        return f"🔓 Новий суперник — <b>{name_of(after.rung)}</b>. {CHARACTERS[after.rung][1]}"
    if after.rung < max(Rung) and before.wins < after.wins == WINS_TO_CLIMB - 1:
        return "🪜 Ще одна перемога поспіль — і відкриється наступний суперник."
    won = table.over and table.dealt.winners == (0,)
    if won and table.opponent and table.aided and after.rung < max(Rung):
        aid = "з підказкою" if table.hinted else "на автогрі"
        return f"🪜 Перемога {aid} не відкриває нового суперника."
    return ""


def next_step(before: Climb, after: Climb) -> tuple[Button, ...]:
    return (_challenge(after.rung), OPPONENTS) if after.rung > before.rung else (OPPONENTS,)


def hint(advice: Advice, table: Table) -> str:
    """`table` is as it was before this hint."""
    cost = "Перемога з підказкою не відкриє нового суперника." if hint_warning(table) else ""
    return paragraphs(advised(advice), cost)


def advised(advice: Advice) -> str:
    return f"Раджу {RANK_NAMES[advice.card]}: {_WHY[advice.reason]}."


def hint_warning(table: Table) -> str:
    """A warning of what a hint costs, in a ladder game where none has been taken yet."""
    counts = table.opponent and not table.hinted
    return "Візьмеш підказку — перемога не відкриє нового суперника." if counts else ""


def loss(table: Table, wins: int) -> str:
    """What resigning would cost someone with a run of `wins`."""
    words = "Це буде поразка" + (", і турнір закінчиться." if table.later else ".")
    return f"{words} Серія перемог ({wins}) обірветься." if wins else words


def confirm_resigning(table: Table, wins: int) -> Screen:
    """The safe button is on the right, under the finger that has just tapped «Здатися»."""
    text = f"Здаєшся? {loss(table, wins)}"
    sure = Button("Так, здаюся", f"resign:{table.tag}:yes", style="danger")
    return Screen(text, ((sure, Button("Граю далі", f"resign:{table.tag}:no")),))


def resigned(table: Table) -> Screen:
    return Screen(f"🏳 Партію {table.number} зупинено в раунді {table.stage}.")


def _challenge(rung: Rung) -> Button:
    return Button(name_of(rung), f"rung:{rung:d}")
