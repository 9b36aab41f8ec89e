"""What the bot tells its owner in private."""

from html import escape

from gopnichky_bot.views.text.words import clock_time, paragraphs

_HOURLY = "Про таке пишу не частіше ніж раз на годину, решту шукай у журналі."


def bug(log_line: str) -> str:
    return paragraphs(
        "🐞 У моєму коді сталася помилка. Працюю далі. Ось запис із журналу:",
        f"<code>{escape(log_line)}</code>",
        _HOURLY,
    )


def damage(log_line: str) -> str:
    return paragraphs(
        "🩹 Не можу прочитати дані однієї з груп: схоже, їх пошкоджено. На інші групи це не "
        "впливає. Запусти <code>gopnichky audit</code>. Ось запис із журналу:",
        f"<code>{escape(log_line)}</code>",
        _HOURLY,
    )


def alarm(why: str) -> str:
    return paragraphs(
        "🚨 Не можу нічого записати в базу даних, тож усі партії стоять. Час на ходи не спливає, "
        "фішки цілі. Перевір місце на диску й права доступу: <code>gopnichky doctor</code> "
        "підкаже, що саме. Ось що відповідає база:",
        f"<code>{escape(why)}</code>",
        "Напишу, коли запрацюю.",
    )


def outage(seconds: float, ended: float) -> str:
    hours, minutes = divmod(int(seconds // 60), 60)
    lasted = " ".join(f"{n} {unit}" for n, unit in ((hours, "год"), (minutes, "хв")) if n)
    lasted = lasted or f"{seconds:.0f} с"
    return paragraphs(
        f"🔌 Я знову працюю. Перебій тривав щонайменше {lasted} і скінчився "
        f"{clock_time(ended)} за Києвом.",
        _HOURLY,
    )
