"""What the bot keeps about a person, and how to get it or be rid of it."""

from dataclasses import dataclass

from gopnichky_bot.outbox.items import Button, Screen
from gopnichky_bot.views.text.names import ERASED, safe
from gopnichky_bot.views.text.words import day_and_time, paragraphs

GATHERING = "Збираю все в один файл."
ERASURE_ASKED = "Домовилися: зітру твої дані за три дні."
ERASURE_WITHDRAWN = "Добре, нічого не стираю."
NOTHING_TO_WITHDRAW = "Скасовувати нічого: запит на стирання вже скасовано або виконано."
STAYING = "Ти знову граєш, тож стирання твоїх даних скасовано. Попросити знову: /privacy"
EXPORT = Screen("📄 Ось усе, що я про тебе зберігаю.")
_WHAT_REMAINS = (
    f"Лишаться партії та суми, на яких тримаються чужі баланси, але замість тебе в них буде "
    f"«{ERASED}». Лишаться й твої слова з /slovo, бо без них не перевіриш роздачу, повідомлення "
    "в чатах і резервні копії, якщо власник бота їх робить. Заборона грати діє до кінця строку, і "
    "доти я пам’ятаю твій ID, але не ім’я. А якщо тобі згодом перекажуть фішки, "
    "кинуть виклик чи заборонять грати, я запишу тебе знову."
)
PRIVACY = Screen(
    paragraphs(
        "🔒 <b>Що я зберігаю</b>",
        [
            "• Твій ідентифікатор (ID) та ім’я в Telegram.",
            "• ID, назву й налаштування групи.",
            "• Фішки та всі операції з ними, партії й дуелі, слова з /slovo.",
            "• Твої запрошення й посилання для друзів.",
            "• Твої останні задачі, серію днів і поступ у грі з ботами.",
            "• Чи кликати тебе до столу і чи пускають тебе за нього адміни.",
            "• Бали тижня, рейтинг, відзнаки, а також чи ти ще в групі.",
        ],
        "Листування я не зберігаю й не читаю: лише прикидаю, чи видно за ним стіл. "
        "Записи бачать учасники "
        "групи й власник бота; нікому іншому я їх не передаю. Окрему партію з іменами гравців "
        "побачить і той, кому перешлють посилання на неї. Фішки ігрові: їх не купиш, і за них "
        "нічого не купиш.",
        f"Усе це я зберігаю, доки не попросиш стерти. {_WHAT_REMAINS}",
    )
)
CONFIRM_ERASURE = Screen(
    paragraphs(
        "🧹 <b>Стерти твої дані?</b>",
        "За три дні я забуду твоє ім’я та ID в усіх групах. Фішки, рейтинг, відзнаки й "
        "задачі зникнуть назавжди, а недограні дуелі стануть поразками. Якщо за цей час сядеш "
        "грати нову партію, я нічого не стиратиму.",
        _WHAT_REMAINS,
    ),
    # The safe button is at the bottom, under the finger that has just tapped «Стерти мене».
    ((Button("Так, стерти", "me:sure", style="danger"),), (Button("Ні, лишити", "me:no"),)),
)


@dataclass(frozen=True)
class BotInfo:
    username: str
    contact: str | None


def notice(bot_info: BotInfo, *, private: bool, due: float | None, begun: bool) -> Screen:
    """`due` is when the asker is to be erased, and `begun` whether the erasure is under way."""
    contact = f"Зв’язок із власником бота: {safe(bot_info.contact)}" if bot_info.contact else ""
    if begun:
        return Screen(paragraphs(PRIVACY.text, contact, "🧹 <b>Уже стираю твої дані.</b>"))
    planned = ""
    if due:
        planned = f"🧹 <b>Зітру твої дані {day_and_time(due)}</b>, якщо доти не сядеш грати."
    text = paragraphs(PRIVACY.text, contact, planned)
    if not private:
        link = f"https://t.me/{bot_info.username}?start=privacy"
        return Screen(text, ((Button("Отримати або стерти свої дані", url=link),),))
    erase = Button("Не стирати", "me:stay") if due else Button("🧹 Стерти мене", "me:erase")
    return Screen(text, ((Button("📄 Мої дані", "me:file"),), (erase,)))


def part(number: int, *, last: bool) -> Screen:
    rest = "Це остання: розпакуй усі з такою назвою й з’єднай по порядку." if last else "Далі буде."
    return Screen(f"📄 Даних багато, тож надсилаю їх частинами. Частина {number}. {rest}")
