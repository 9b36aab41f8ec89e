"""The wording of each refusal: plain text, short enough for a tap's answer."""

import re

from core import refusals as rules
from core.duel import MOST_DUELS
from core.refusals import Refusal
from gopnichky_bot.services import refusals as bot
from gopnichky_bot.services.chips.wallets import BONUS_LEVEL, LARGEST_AMOUNT
from gopnichky_bot.services.duels.friends import MOST_LINKS
from gopnichky_bot.services.subscribers.invitations import MOST_IN_A_GROUP
from gopnichky_bot.store.rows.ledger import OPENING_CHIPS
from gopnichky_bot.views.game.invitation import LAPSES
from gopnichky_bot.views.text.names import tidy
from gopnichky_bot.views.text.words import (
    RANK_NAMES,
    chips,
    chips_taken,
    day_and_time,
    number,
    ranks,
)

REASONS: dict[type[Refusal], str] = {
    rules.AlreadySeated: "Ти вже за столом.",
    rules.NotSeated: "Тебе немає за цим столом. Поки карти не роздано, тисни «Приєднатися».",
    rules.OnlyWatching: "Тебе немає за цим столом, а карти вже роздано. Тисни «Граю наступну», "
    "і я покличу тебе після партії.",
    rules.SeatIsKept: "Це дуель, і місце чекає на того, кого викликали.",
    rules.NotChallenged: "Відмовитися може лише той, кого викликали.",
    bot.SeatsAreKept: "Пів хвилини після партії я тримаю місця для черги. Зачекай трохи.",
    bot.ShutsOutTheQueue: "Спершу черга: за таким столом їй забракне місць або фішок. "
    "Зачекай пів хвилини або відкрий стіл без ставки: /gra 0",
    bot.TooSoonToStart: "Починає господар столу, перший у списку. За пів хвилини зможеш і ти.",
    bot.NotAlone: "У тебе вже є суперник — тисни «Почати».",
    bot.OwnInvitation: "Це твоє запрошення. Поки його не прийняли, можна «Зіграти з ботом».",
    bot.NotYourInvitation: "Це чуже запрошення. Свій стіл: /gra, а з ботом: /gra бот",
    bot.NotInvited: "Це запрошення — для іншої людини. Свій стіл: /gra",
    bot.HostTooPoor: "Господареві запрошення зараз бракує фішок на цю ставку. Свій стіл: /gra",
    bot.ChallengeToSelf: "Себе викликати не вийде. Зачекай на виклик або надішли /gra дуель",
    bot.InvitationsAreOff: "Адміни вимкнули тут запрошення, а з ними й дуелі без поспіху. "
    "Зіграй за столом: /gra",
    bot.BotGamesAreOff: "Адміни вимкнули тут ігри з ботами: потрібна ще одна людина. "
    "Наодинці можна зіграти в особистому чаті зі мною.",
    bot.OnlyYourOwnChips: "Ця команда показує лише твої фішки. Скільки їх в інших, видно в /top",
    bot.TooManyInvitations: f"У групі вже {MOST_IN_A_GROUP} запрошень. Прийми одне з них.",
    bot.DuelIsOver: "Ця дуель уже скінчилася. Твої дуелі: /dueli",
    bot.NotYourDuel: "Це чужа дуель. Хочеш свою — надішли в групі /gra без поспіху",
    bot.TooManyDuels: f"У тебе вже {MOST_DUELS} дуелей, більше не можна. Дограй якусь: /dueli",
    bot.RivalHasTooManyDuels: f"У суперника вже {MOST_DUELS} дуелей. Спробуй пізніше.",
    bot.AlreadyDuelling: "У вас уже є дуель, і спершу треба дограти її: /dueli",
    bot.DuelHasBegun: "Дуель уже почалася, тож скасувати її не вийде. Можна лише «Здатися».",
    rules.TooSoonToClaim: "Забрати перемогу можна, лише коли суперник дві доби не відповідає.",
    bot.RematchWasRefused: "Суперник поки не хоче реваншу. Захоче — покличе сам.",
    bot.RematchWasWithdrawn: "Після скасованого виклику новий можна кинути за годину.",
    bot.RivalIsGone: "Ця людина зараз не грає.",
    bot.LinkIsOver: "Це посилання вже використано, забрано або прострочено. Твої дуелі: /dueli, "
    "а своє посилання: /gra з другом",
    bot.TooManyLinks: f"У тебе вже {MOST_LINKS} посилань. Надішли чи забери одне з них: /dueli",
    bot.PuzzleIsGone: "Ця задача вже закрита. Сьогоднішня: /zadacha",
    bot.TooManyWaiting: "Зараз багато охочих, і я не встигаю. Спробуй ще раз за кілька секунд.",
    bot.NoMissedWin: "Переграти кінцівку може лише той, хто випустив у ній гарантовану перемогу.",
    bot.QueueIsFull: "Черга вже повна. Спробуй підсісти після партії.",
    bot.AlreadyPlaying: "Ти граєш за цим столом. Наприкінці буде «Реванш».",
    bot.RivalTooPoor: "Суперникові бракує фішок на таку ставку. Запропонуй меншу.",
    bot.AlreadyExtended: "Час уже додано. Треба ще — тисни, коли стіл оновиться.",
    bot.NoMoreExtensions: "Додати час можна лише двічі.",
    rules.TableIsFull: "Стіл повний: усі місця зайнято. Тисни «Граю наступну».",
    rules.AlreadyDealt: "Пізно: карти вже роздано, і партію граємо до кінця.",
    rules.TooFewPlayers: "Потрібно щонайменше двоє гравців. Клич друзів!",
    rules.NotTheHost: "Це вирішує господар столу — перша людина у списку.",
    rules.TermsAreFixed: "За столом уже є інші гравці, тож умови не змінюються.",
    rules.ComputerHoldsNoChips: "Бот грає тільки без ставки: /gra 0",
    rules.BadWord: "Потрібне одне слово: до 20 літер, цифр чи апострофів. Наприклад: /slovo кіт",
    rules.RoundIsOver: "Цей раунд уже зіграно. Дивись на стіл: там буде наступний.",
    rules.NotAContender: "Зараз перегравання без тебе. Карти лишаються в тебе.",
    rules.WrongMode: "Ця кнопка — з іншого режиму гри.",
    rules.NoTable: "Зараз немає відкритого столу. Відкрити: /gra",
    rules.TableIsGone: "Цю партію вже зіграно або скасовано. Нова: /gra",
    bot.TermsChanged: "Умови щойно змінилися. Глянь на них і тисни ще раз.",
    bot.ComputerAlreadySeated: "Бот уже сідає. Треба ще одного — тисни, коли список оновиться.",
    bot.NotAnAdmin: "Це можуть тільки адміни групи.",
    bot.NotTheOwner: "Почати з нуля може тільки власник групи.",
    bot.NoTopics: "У цій групі немає тем.",
    bot.WrongTopic: "Тут граємо лише в одній темі. Надішли /gra, і я дам на неї посилання.",
    bot.GroupPaused: "Адміни поставили гру на паузу, тож нових столів поки немає.",
    bot.RivalIsBanned: "Адміни не пускають цю людину за стіл. Виклич когось іншого.",
    bot.NobodyToBan: "Кого вигнати? Надішли /vyhnaty у відповідь на повідомлення цієї людини.",
    bot.NobodyHasPlayed: "Тут ще ніхто не грав. Щойно людина сяде за стіл, /vyhnaty запропонує "
    "її кнопкою.",
    bot.BanOnSelf: "Себе вигнати не вийде.",
    bot.BanOnOwner: "Власника групи вигнати не вийде.",
    bot.BanIsOver: "Цієї заборони вже немає або її змінено. Нова — це /vyhnaty на тиждень "
    "у відповідь на повідомлення, з потрібним строком.",
    bot.LiftingOwnBan: "Себе повернути не вийде: попроси іншого адміна.",
    bot.NotBanned: "Ця людина й так може грати.",
    bot.BanHasChanged: "Ця кнопка застаріла: заборону відтоді змінено. Зняти чинну: /povernuty",
    bot.NobodyBanned: "Повертати нікого: за стіл можна всім.",
    bot.GameHasStakes: "Партію зі ставкою грають до кінця, і втрутитися не може ніхто.",
    bot.TableIsLive: "Зараз відкрито стіл. Почати з нуля можна, коли він звільниться.",
    bot.ConfirmationExpired: "Це підтвердження застаріло. Почни знову: /nalashtuvannya",
    bot.PrivateOnly: "Це можна зробити лише в особистому чаті зі мною.",
    bot.ExportJustSent: "Файл уже замовлено. Новий можна буде взяти за 10 хвилин.",
    bot.RungIsClosed: "Цього суперника ще не відкрито: двічі поспіль обіграй попереднього.",
    bot.NothingToReview: "Розбираю лише закінчені партії, у яких зіграно хоч один раунд.",
    bot.ChatIsBlocked: "Власник бота вимкнув його для тебе.",
    bot.RematchInChat: "Звідси реванш уже не почати. Тисни «Реванш» у чаті або надішли /gra",
    bot.StillSeated: "Спершу треба встати з-за столу.",
    bot.BeingErased: "Я вже стираю твої дані, і зупинити це не можна. Зазвичай це кілька хвилин, "
    "а потім зможеш грати з нуля.",
    bot.ReceiverIsGone: "Цій людині зараз переказати не вийде. Фішки лишаються в тебе.",
    bot.MayNotCancel: "Скасувати стіл може тільки його господар або адмін групи.",
    bot.RightsUnknown: "Не вдалося перевірити права адміна. Спробуй ще раз.",
    bot.GroupsOnly: "Ця команда — для групи: і фішки, і компанія є тільки там. Тут можна зіграти "
    "з ботом: /gra",
    bot.NoStakesInPrivate: "Зі мною грають без ставки: просто /gra. На фішки — у групі.",
    bot.NoWordsInPrivate: "Тут я роздаю одразу, тож слово підмішати не встигнеш. Воно — для "
    "столу в групі.",
    bot.TooManyGifts: "Зачекай: я ще не написав у чат про твої попередні перекази.",
    bot.OfferIsGone: "Цей переказ уже зроблено або його час минув. Новий: /perekaz 100",
    bot.NotYourOffer: "Це чужий переказ. Свій: /perekaz 100",
    bot.BonusTaken: "Сьогоднішній бонус уже в тебе. Наступний — після півночі за Києвом. "
    "Без ставки можна грати завжди: /gra 0",
    bot.GiftToSelf: "Собі переказати не вийде. Надішли команду у відповідь комусь іншому.",
    bot.EmptyGift: "Нуль — це не переказ. Наприклад: /perekaz 100",
    bot.NoReceiver: "Кому переказати? Надішли /perekaz 100 у відповідь на повідомлення "
    "цієї людини.",
    bot.ReceiverHasNoWallet: "Боти, канали й анонімні адміни фішок не мають. Надішли "
    "команду у відповідь на повідомлення людини.",
    bot.NoSuchGame: "Партії з таким номером тут не було. Без номера покажу останню.",
    bot.NoGamesYet: "Тут ще не зіграно жодної партії. Почати: /gra",
    bot.KeyIsSecret: "Ця партія ще не скінчилася, тож її ключ поки таємний.",
    bot.BadGameNumber: "Потрібен номер партії. Наприклад: /perevirka 12 або /rozbir 12",
    bot.NotYourHistory: "Це чужа історія. Твоя — тут: /istoriya",
    bot.UnknownButton: "Ця кнопка вже не працює.",
    bot.Anonymous: "Не бачу, хто ти: повідомлення надіслано анонімно або від каналу. Вимкни "
    "анонімність чи обери свій профіль — і повтори.",
    bot.TooLate: "Команда дійшла із запізненням понад 5 хвилин, тож я її не виконую. "
    "Якщо треба, надішли ще раз.",
}
MISTAKES: dict[type[Refusal], str] = {
    bot.TooLong: "Задовгий текст: після команди — щонайбільше 200 символів.",
    bot.NotUnderstood: "Не розумію, що написано після команди.",
    bot.NoAmount: "Скільки фішок переказати?",
    bot.NegativeAmount: "Сума не може бути від’ємною.",
    bot.FractionalAmount: "Фішки не діляться: потрібне ціле число, без коми й крапки.",
    bot.HugeAmount: f"Забагато: найбільша сума — {number(LARGEST_AMOUNT)}.",
    bot.BadComputerCount: "Ботів може бути від 1 до 7, а в дуелі — один.",
    bot.OnlyStrategyIsUnhurried: "Без поспіху грають лише одну партію «Стратегії» на двох.",
    bot.Contradictory: "Тут кілька варіантів одразу, лиши один.",
}
EXAMPLES = {
    "gra": "/gra 100 або /gra 1к стратегія туз14",
    "turnir": "/turnir 100 або /turnir 100 стратегія 5 партій",
    "perekaz": "/perekaz 100",
    "vyhnaty": "/vyhnaty на тиждень або /vyhnaty назавжди",
    **{bare: f"/{bare}" for bare in ("povernuty", "bonus", "skasuvaty", "balans", "istoriya")},
    "slovo": "/slovo кіт",
    "stat": "/stat",
    "perevirka": "/perevirka 12",
    "rozbir": "/rozbir 12",
}
_PRIVATE_EXAMPLES = {"gra": "/gra наосліп, /gra важко або /gra 3 боти", "turnir": "/turnir наосліп"}
_LONGEST_QUOTE = 40


def quoted(typed: str) -> str:
    return f"«{tidy(typed, longest=_LONGEST_QUOTE, blank='…')}»"


def not_understood(typed: str) -> str:
    return f"Не розумію {quoted(typed)}."


def unread_preface(unread: str) -> str:
    """A sentence on the words that were not understood, to go before a choice of buttons."""
    if unread.startswith("@") and " " not in unread:
        return f"Не знаю, хто це — {quoted(unread)}. "
    return f"{not_understood(unread)} " if unread else ""


def reason(refusal: Refusal, *, private: bool = False) -> str:
    match refusal:
        case bot.Mistyped():
            typed = refusal.words if isinstance(refusal, bot.NotUnderstood) else ""
            mistake = not_understood(typed) if typed else MISTAKES[type(refusal)]
            if refusal.command == "turnir" and re.search("(?i)парт|ігор|гри$", typed):
                mistake += " Партій буває 3 або 5."
            examples = (EXAMPLES | _PRIVATE_EXAMPLES) if private else EXAMPLES
            unhurried = isinstance(refusal, bot.OnlyStrategyIsUnhurried)
            example = "/gra без поспіху" if unhurried else examples[refusal.command]
            return f"{mistake} Наприклад: {example}"
        case bot.CannotPayTheStake():
            return (
                f"Ставка — {chips(refusal.needed)}, а вільних у тебе {number(refusal.free)}, тож "
                "карту не кладу. Спробуй /bonus у групі або скасуй дуель."
            )
        case bot.NoGamesYet() if private:
            return (
                "Зі мною ще не зіграно жодної партії. Почати: /gra. "
                "Партію з групи перевіряють у тій групі."
            )
        case rules.AlreadyLaid():
            return f"Твоя карта вже на столі: {RANK_NAMES[refusal.card]}"
        case rules.CardSpent():
            return f"Цю карту вже зіграно. У тебе лишилися: {ranks(refusal.hand)}"
        case bot.TooFewChips():
            return _too_few_chips(refusal)
        case bot.InvitationIsOver():
            why = LAPSES[refusal.why] if refusal.why else "Цього запрошення вже немає."
            return f"{why} Свій стіл: /gra"
        case bot.AllPaused():
            return f"У мене перерва, тож нових столів поки немає. {refusal.note}".strip()
        case bot.NobodyToBan():
            return unread_preface(refusal.unread) + REASONS[type(refusal)]
        case bot.IsBanned():
            until = refusal.until
            back = f" Грати знову можна буде {day_and_time(until, refusal.now)}." if until else ""
            return f"Адміни не пускають тебе за стіл.{back}"
        case bot.StakeTooHigh():
            return f"Найвища ставка тут — {chips(refusal.highest)}. Наприклад: /gra 50"
        case bot.BonusNotNeeded():
            return (
                f"Бонус поповнює запас до {BONUS_LEVEL} фішок, а в тебе й так "
                f"{chips(refusal.chips)}."
            )
        case bot.GiftTooLarge():
            limit = f"Переказувати можна лише вільні фішки понад стартові {number(OPENING_CHIPS)}"
            if not refusal.spare:
                return f"{limit}, а таких у тебе поки немає."
            return f"{limit}. Зараз можеш віддати щонайбільше {chips_taken(refusal.spare)}."
    return REASONS[type(refusal)]


def _too_few_chips(refusal: bot.TooFewChips) -> str:
    if refusal.free:
        words = f"Бракує фішок: ставка {number(refusal.needed)}, а в тебе {chips(refusal.free)}."
    else:
        words = "У тебе скінчилися фішки."
    if refusal.bonus_helps and refusal.needed <= BONUS_LEVEL:
        other = ", і вистачить." if refusal.table_is_taken else " або грай без ставки: /gra 0"
        return f"{words} Візьми /bonus{other}"
    if refusal.bonus_helps:
        words += f" /bonus поповнить запас лише до {BONUS_LEVEL}."
    elif not refusal.free:
        words += " Завтра буде новий /bonus."
    own = "Коли стіл звільниться, відкрий свій" if refusal.table_is_taken else "Відкрий стіл"
    terms = "з меншою ставкою" if refusal.free else "без ставки"
    return f"{words} {own} {terms}: /gra {min(refusal.free, 50)}"
