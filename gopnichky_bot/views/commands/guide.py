"""What the bot says about itself: the hello, help, rules and its menu."""

from dataclasses import replace

from core.seats import Mode
from gopnichky_bot.outbox.items import Button, Screen
from gopnichky_bot.views.commands.duels import WITH_A_FRIEND
from gopnichky_bot.views.game.puzzle import DAILY
from gopnichky_bot.views.text.words import folded, paragraphs, priced

COMMANDS = {
    "gra": "нова партія",
    "turnir": "турнір із трьох партій",
    "dueli": "мої дуелі без поспіху",
    "zadacha": "задача дня",
    "klych": "кликати мене до нових столів",
    "balans": "мої фішки",
    "top": "найбагатші, тиждень і рейтинг",
    "bonus": "щоденний бонус, коли фішок мало",
    "perekaz": "переказати фішки",
    "istoriya": "історія моїх фішок",
    "stat": "моя статистика й відзнаки",
    "pravyla": "правила гри",
    "rozbir": "розбір партії: шанси й помилки",
    "slovo": "підмішати своє слово в роздачу",
    "perevirka": "перевірити чесність партії",
    "skasuvaty": "скасувати стіл або забрати запрошення",
    "nalashtuvannya": "налаштування",
    "vyhnaty": "не пускати когось за стіл",
    "povernuty": "знову пустити за стіл",
    "help": "усі команди",
    "privacy": "мої дані: що зберігається і як стерти",
}
_IN_PRIVATE_TOO = "dueli zadacha nalashtuvannya turnir rozbir stat pravyla perevirka help privacy"
PRIVATE_COMMANDS = {"gra": "зіграти з ботом", "balans": "мої фішки в групах"}
PRIVATE_COMMANDS |= {name: COMMANDS[name] for name in _IN_PRIVATE_TOO.split()}
_MENU = ("gra", "turnir", "balans", "top", "pravyla", "help")
_ADMINS_MENU = ("gra", "balans", "top", "nalashtuvannya", "vyhnaty", "help")
_IN_SIGHT = ("gra", "dueli", "turnir", "balans", "top", "pravyla")
_IN_SIGHT_IN_PRIVATE = ("gra", "zadacha", "dueli", "turnir", "balans", "pravyla")
_PRIVATE_EXAMPLES = (
    "<code>/gra з другом</code> — посилання на дуель для друга",
    "<code>/gra легко</code>, <code>середньо</code> або <code>важко</code> — сила суперника",
    "<code>/gra 3 боти</code> — велика компанія",
    "<code>/gra наосліп</code> — партія на фарт",
)
MENU_BUTTON = "Гопнічкі"
SHORT_DESCRIPTION = "Карткова гра для компанії від 2 до 8 гравців. На ігрові фішки."
DESCRIPTION = (
    "Гопнічкі — карткова гра для групового чату: від 2 до 8 гравців, 13 раундів, кілька хвилин. "
    "Найстарша карта бере приз, а хто набере найбільше очок, забирає банк. Фішки ігрові, "
    "кожну роздачу можна перевірити. Додай бота в групу або зіграй із ним віч-на-віч."
)
_THE_WEEK = (
    "👑 За кожну людину, яку обійдеш у партії, маєш бал. У кого за тиждень їх найбільше, "
    "той увесь наступний носить корону."
)
_SCORING = (
    "Найстарша бере приз, туз наймолодший. За нічиєї приз переходить у наступний раунд. "
    "У кого більше очок, той перемагає."
)
IN_SHORT = {
    Mode.BLIND: f"13 раундів. Щоразу тисни «Покласти карту»: ляже верхня зі стосу. {_SCORING}",
    Mode.STRATEGY: f"13 раундів. Щоразу потай обирай карту, кожну — лише раз. {_SCORING}",
}
"""Each mode's rules, short enough for a tap's answer."""
PLAY = Button("🃏 Грати", "play", style="success")


def menu(*, admin: bool) -> list[tuple[str, str]]:
    """The few commands in a group's menu. /help has the rest."""
    return [(name, COMMANDS[name]) for name in (_ADMINS_MENU if admin else _MENU)]


def _play(stake: int) -> Button:
    """The button carries its stake, so its label stays true if the default stake changes."""
    return replace(PLAY, label=priced(PLAY.label, stake), data=f"play:{stake}")


def hello(username: str, stake: int = 0) -> Screen:
    text = paragraphs(
        "🃏 Привіт, районе! Я роздаю <b>Гопнічкі</b> — карткову гру на 2–8 гравців і кілька "
        "хвилин. Кожному на старт 1\N{NO-BREAK SPACE}000 ігрових фішок.",
        [f"Тисни «Грати» або надішли /gra@{username}", f"Правила: /pravyla@{username}"],
    )
    return Screen(text, ((_play(stake),),))


def start(username: str, stake: int = 0, *, private: bool = False) -> Screen:
    text = paragraphs(
        "🃏 Привіт! Я роздаю <b>Гопнічкі</b> — карткову гру на 2–8 гравців. Тринадцять раундів, "
        "найстарша карта бере приз, а хто набере найбільше очок, забирає банк. Фішки ігрові.",
        "Додай мене в групу до друзів або тисни «Грати» просто тут. Правила: /pravyla",
    )
    friend = ((WITH_A_FRIEND, DAILY),) if private else ()
    return Screen(text, ((_add_to_a_group(username),), *friend, (_play(stake),)))


def with_a_friend(username: str) -> Screen:
    text = paragraphs(
        "Тисни «Грати з другом» і надішли другові посилання. Це «Стратегія» на двох без ставки, "
        "і кожен ходить, коли має час.",
        "Щоб грати компанією або на фішки, додай мене в групу.",
    )
    return Screen(text, ((_add_to_a_group(username),), (WITH_A_FRIEND,)))


def with_a_bot_in_private(words: str, username: str) -> Screen:
    return Screen(words, ((Button("🤖 Зіграти з ботом", url=link_to_play(username)),),))


def link_to_play(username: str) -> str:
    return f"https://t.me/{username}?start=gra"


def _add_to_a_group(username: str) -> Button:
    return Button("➕ Додати в групу", url=link_to_add(username))


def link_to_add(username: str) -> str:
    return f"https://t.me/{username}?startgroup=true"


def commands(username: str, *, private: bool, stake: int = 0) -> Screen:
    listed = PRIVATE_COMMANDS if private else COMMANDS
    in_sight = _IN_SIGHT_IN_PRIVATE if private else _IN_SIGHT
    examples = [
        "<code>/gra 100</code> — своя ставка",
        "<code>/gra 0</code> — без ставки; <code>/gra 3 боти</code> — з ботами",
        "<code>/gra дуель</code> — на двох; у відповідь на повідомлення — виклик",
        "<code>/gra без поспіху</code> — дуель, у якій кожен ходить, коли має час",
        "<code>/gra 1к стратегія туз14</code> — усе одразу",
    ]
    rest = [f"/{name} — {what}" for name, what in listed.items() if name not in in_sight]
    silent = f"Якщо в групі я не відповідаю, допиши після команди моє ім’я: /gra@{username}"
    text = paragraphs(
        "🃏 <b>Гопнічкі: команди</b>",
        [f"/{name} — {listed[name]}" for name in in_sight],
        "" if private else _THE_WEEK,
        folded("Усе інше", *rest, "", *(_PRIVATE_EXAMPLES if private else examples), "", silent),
    )
    return Screen(text, ((_play(stake),),))


def rules(stake: int) -> Screen:
    return replace(RULES, keyboard=((_play(stake),),))


RULES = Screen(
    paragraphs(
        "🃏 <b>Правила</b>",
        "Тринадцять бубнових карт — це призи. У кожного гравця 13 карт однієї масті. "
        "Карти від наймолодшої до найстаршої: Т 2 3 4 5 6 7 8 9 10 В Д К. Масть нічого не вирішує.",
        "Щораунду відкривається приз, і всі кладуть по карті. Найстарша забирає те, що на кону. "
        "Туз дає 1 очко, валет — 11, дама — 12, король — 13, решта — за номіналом. "
        "У кого після 13 раундів найбільше очок, той забирає банк.",
        [
            "<b>Наосліп</b>: кладеш верхню карту з перетасованого стосу.",
            "<b>Стратегія</b>: потай обираєш будь-яку з тих, що лишилися.",
        ],
        _THE_WEEK,
        folded(
            "Нічиї, турніри, запрошення й дуелі",
            "• Найстарші карти однакові — нічия. Призи лишаються на кону, додається наступний, "
            "і перегравають лише ті, хто поклав найстарші карти, хоч би скільки їх було. "
            "Решта береже карти.",
            "• У «Стратегії» після другої нічиєї поспіль усе, що на кону, згорає, "
            "і за наступний приз знову грають усі.",
            "• Однакові карти, молодші за найстаршу, ні на що не впливають.",
            "• Нічия в 13-му раунді: усе, що на кону, згорає. Карти на руках очок не дають.",
            "• «Туз 14»: приз-туз дає 14 очок, але як карта туз і далі наймолодший.",
            "• Ставки в усіх рівні, комісії немає. За рівних очок банк ділять, а зайві фішки "
            "дістаються по одній переможцям у порядку місць за столом. Якщо порівну в усіх, "
            "це нічия: ставки повертаю, а перемоги немає ні в кого.",
            "• Бубна — лише для призів. Якщо гравців четверо чи більше, беремо другу колоду, "
            "а сьомий і восьмий отримують копії піки та трефи.",
            "• Час на хід минув — кладу за тебе верхню карту стосу. Два пропуски поспіль "
            "вмикають автогру; щоб повернутися, поклади карту або тисни «Автогра». "
            "Поки не покладеш карту, для автогри вистачить і одного пропуску.",
            "• Коли лідера вже не наздогнати, на хід дається менше часу (крім турніру).",
            "• Турнір: одна ставка на три або п’ять партій. За кожного суперника, у якого в партії "
            "менше очок, — бал. Банк бере той, у кого найбільше балів, а за рівних — очок.",
            "• Якщо за стіл ніхто не сів, він стає запрошенням. Гру «Наосліп» починаю, щойно його "
            "приймуть, і кладу карти за господаря, а на кону — щонайбільше чверть його фішок.",
            "• Запрошення на «Стратегію» — це дуель без поспіху в особистому чаті зі мною. Там я "
            "ні за кого не граю. Хто чекає на хід суперника дві доби, може забрати перемогу.",
            "• У «Стратегії» остання карта кладеться сама.",
            "• Після роздачі ні вийти, ні скасувати партію не можна — навіть адмінові.",
            "• Якщо ніхто не поклав жодної карти або партію дограв я, фішки розігруються, а бали, "
            "рейтинг і відзнаки — ні. Партія за запрошенням рахується завжди, як і та, яку "
            "обірвав гравець, що відставав.",
            "• Наодинці зі мною годинника немає, поки його не ввімкнеш, і можна здатися.",
        ),
        "Щоб почати, надішли /gra або тисни «Грати».",
    )
)
