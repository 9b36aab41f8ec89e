"""The badges' names, and what each asks for."""

from collections.abc import Iterable

from core.badges import Badge, progress, within_reach
from core.career import Career

_BADGES = {
    Badge.FIRST_WIN: ("З почином", "виграй партію"),
    Badge.HAT_TRICK: ("На куражі", "виграй у живих суперників 3 партії поспіль"),
    Badge.DUELLIST: ("Раз на раз", "виграй дуель у живого суперника"),
    Badge.LAST_WORD: ("Під завісу", "вирви перемогу в останньому раунді"),
    Badge.BARGAIN: ("Король за сємки", "забери короля картою, не старшою за 5"),
    Badge.COURT: ("Уся рідня", "забери за партію туза, валета, даму й короля"),
    Badge.STEAMROLLER: ("Каток", "забери 6 раундів поспіль"),
    Badge.REGULAR: ("Прописка", "зіграй із людьми 25 партій"),
    Badge.COMEBACK: ("З того світу", "виграй, відстаючи на 25 очок"),
    Badge.ROUT: ("Повні кишені", "набери за партію 70 очок"),
    Badge.WHISKER: ("На волосині", "виграй із відривом в одне очко"),
    Badge.LONG_TIE: ("Залізні нерви", "забери приз одразу після двох нічиїх поспіль"),
    Badge.CUP: ("Кубок двору", "виграй турнір у живих суперників"),
    Badge.CROWD: ("Проти всіх", "виграй за столом, де щонайменше шестеро людей"),
    Badge.TERROR: ("Гроза району", "виграй у живих суперників 7 партій поспіль"),
    Badge.LEGEND: ("Легенда району", "виграй у живих суперників 100 партій"),
}


def named(badges: Iterable[str]) -> str:
    return ", ".join(f"«{_BADGES[Badge(badge)][0]}»" for badge in badges)


def shelf(career: Career, *, private: bool) -> list[str]:
    """Lines that list the badges earned, and name the next one within reach."""
    held = career.badges
    lines = [f"🎖 Відзнаки, {len(held)} із {len(Badge)}: {named(held)}"] if held else []
    if badge := within_reach(career, company=not private):
        done, goal = progress(badge, career) or (0, 0)
        so_far = f" (уже {done} із {goal})" if done else ""
        lines.append(f"🎯 Наступна відзнака — {named([badge])}: {_BADGES[badge][1]}{so_far}")
    return lines
