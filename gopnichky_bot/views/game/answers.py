"""Short words on what has just been done. Plain text, as a tap's answer must be."""

from core.seats import Player
from core.table import Table
from gopnichky_bot.services.play.opening import TableTaken
from gopnichky_bot.services.subscribers.calls import MOST_IGNORED
from gopnichky_bot.views.text.names import name_beside
from gopnichky_bot.views.text.words import RANK_NAMES, chips, chips_taken, ranks, variant

DEALT = "Роздаю карти!"
COMPUTER_SEATED = "Бот сідає за стіл."
AUTOPLAY = "Автогру ввімкнено: кладу карти за тебе. Щоб повернутися, тисни «Автогра» ще раз."
WELCOME_BACK = "Ти знову в грі, автогру вимкнено."
ALREADY_BACK = "Ти вже знову в грі, автогру вимкнено. Стіл зараз оновиться."
QUEUED = "Ти в черзі: покличу, щойно стіл звільниться. Фішки поки не чіпаю."
EXTENDED = "Чекаємо ще 5 хвилин."
DECLINED = "Виклик відхилено."
CALLS_ON = (
    "🔔 Кликатиму тебе до нових столів, але не частіше ніж раз на пів години. Вимкнути: /klych"
)
CALLS_LAPSED = f"🔕 {MOST_IGNORED} покликів поспіль лишилися без відповіді"
CALLS_AGAIN = f"{CALLS_LAPSED}, тому я й не кликав. 🔔 Тепер кликатиму знову. Вимкнути: /klych"
CHALLENGE_NOT_MADE = "Виклик на дуель не передано: надішли його ще раз, коли стіл буде вільний."
CALLS_OFF = "🔕 Більше не кличу. Увімкнути знову: /klych"
TURNING_PAGE = "Гортаю…"
RULE_CHANGED = "Збережено. Діятиме з наступного столу."
DEFAULT_CHANGED = "Збережено для нових /gra. «Реванш» і запрошення лишають свої умови."
REVIEWING = "Розбираю партію…"
ALREADY_REVIEWED = "Розбір цієї партії вже замовлено: шукай його нижче."
SENDING_CHECKER = "Надсилаю файл із перевіркою…"
CHECKER_SENT = "Файл для цієї партії вже замовлено: шукай його нижче."
DONE = "Готово."
CONFIRM = "Прочитай і підтвердь."
PLAYED_OUT = "Дограю за всіх."
BLOCKED = "Власник бота вимкнув його в цьому чаті."
TOO_FAST = "Не так швидко! Зачекай кілька секунд."
REPEATED = "Це натискання вже оброблено."
TABLE_IS_FREE = "Стіл був зайнятий, але вже вільний. Відкрити новий: /gra"
ENOUGH_NOW = "Фішок бракувало, але тепер уже вистачає. Спробуй ще раз."
BONUS_NOW = "Фішок у тебе щойно поменшало. Спробуй /bonus ще раз."
APOLOGY = "Вибач, у мене щось заклинило. Фішки цілі — спробуй ще раз."


def seated(table: Table) -> str:
    stake = table.terms.stake
    words = f"Ти за столом! У банк іде твоя ставка: {chips(stake)}." if stake else "Ти за столом!"
    return f"{words} {DEALT}" if table.game else words


def left(table: Table, word: str = "") -> str:
    stake = table.terms.stake
    words = "Ти виходиш із-за столу." + (f" Повертаю {chips_taken(stake)}." if stake else "")
    return f"{words} Слово «{word}» вилучено: повернешся — додай його знову." if word else words


def cancelled(table: Table) -> str:
    return "Стіл скасовано." + (f" {stakes_returned(table)}" if table.terms.stake else "")


def stakes_returned(table: Table) -> str:
    return f"{'Ставки' if len(table.people) > 1 else 'Ставку'} повернуто."


def table_taken(found: TableTaken) -> str:
    if found.table.game:
        if found.paused:
            advice = "Нових столів поки немає: гра на паузі."
        elif found.queued:
            advice = QUEUED
        elif found.seated:
            end = "турніру" if found.table.terms.tournament else "неї"
            advice = f"Нову можна почати після {end}."
        else:
            advice = "Хочеш у наступну — тисни «Граю наступну»."
        words = f"Партія {found.table.number} ще триває. {advice}"
        words += " Набридло? Тисни «Здатися»." if found.private else ""
        words += " А «Прийняти» перерве гру з ботом одразу." if found.makes_way else ""
    elif found.too_dear:
        words = "Стіл зайнятий, а його ставка тобі завелика. Свій відкриєш, коли він звільниться."
    elif found.challenged:
        words = "Тебе вже викликали на дуель — тисни «Приєднатися» або «Відмовитися»."
    elif found.table.challenged and not found.seated:
        rival = name_beside(found.table.challenged, found.table.host)
        words = f"Стіл уже відкрито для дуелі. Прийняти її може {rival}."
    elif found.seated:
        words = "Стіл уже відкрито, і ти за ним."
    else:
        words = "Стіл уже відкрито — тисни «Приєднатися»."
    if found.elsewhere:
        return f"{words} Стіл — в іншій темі чи гілці."
    return f"{words} Переношу стіл униз." if found.bumped else words


def terms_changed(table: Table) -> str:
    return f"Граємо так: {variant(table.terms)}."


def word_added(word: str) -> str:
    return f"Слово «{word}» підмішано в роздачу."


def laid(rank: int) -> str:
    return f"Твоя карта: {RANK_NAMES[rank]}"


def picked(rank: int, *, final: bool) -> str:
    note = "Вибір остаточний: відкриваю карти." if final else "Поки інші думають, можна передумати."
    return f"{laid(rank)}. {note}"


def hand(table: Table, player: Player) -> str:
    seat = table.seat_of(player)
    words = f"Твої карти: {ranks(table.dealt.hand(seat))}"
    pick = table.laid[seat]
    return f"{words}\nУ цьому раунді кладеш {RANK_NAMES[pick]}" if pick else words


def bonus(added: int) -> str:
    return f"🎁 Тримай бонус: {chips_taken(added)}. Хай щастить!"


def given(giver: Player, receiver: Player, amount: int) -> str:
    return f"Готово: {name_beside(receiver, giver)} отримує {chips_taken(amount)}."
