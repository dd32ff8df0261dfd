"""A plan's figures in words. They are estimates, so they are rounded and say so."""

from rules.advice.patient.solving import Outlook
from rules.values.gametime import DAY, HOUR, MINUTE, span
from rules.values.names import listed

WORTH_SAYING, NEARLY_SURE = 0.015, 0.9
"""A risk under the first changes no decision, and a chance over the second is spoken of as certain."""


def whole(share: float) -> str:
    """A chance as a whole percentage. Only what is impossible or certain is 0% or 100%."""
    return f"{min(max(share, 0.01), 0.99) if 1e-9 < share < 1 - 1e-9 else abs(share):.0%}"


def time(days: float) -> str:
    unit = HOUR if days * DAY >= HOUR else MINUTE
    if days >= 1.5:
        unit = DAY
    return f"about {span(max(round(days * DAY / unit), 1) * unit, 1)}"


def soon(days: float) -> str:
    return f"in {time(days)}" if days * DAY >= MINUTE else "at once"


def recovery(outlook: Outlook) -> str:
    """How it ends for those who live, and about when. That is a range if the quick and the slow are far apart."""
    if (days := outlook.days()) is None or outlook.dies > NEARLY_SURE:
        return ""
    if outlook.left:
        return f"left with {listed(outlook.left, 3)}" + (f" after {time(days)}" if days * DAY >= HOUR else "")
    soonest, latest = outlook.days(0.2) or 0, outlook.days(0.8) or 0
    if latest < max(2 * soonest, 2) - 0.1:
        return f"well {soon(days)}" if days * DAY >= MINUTE else "probably well today"
    return f"well in {soonest:.0f} to {latest:.0f} days" if soonest >= 1 else f"well in {time(latest)} or less"


def risk(dies: float) -> str:
    if dies < WORTH_SAYING:
        return ""
    return "almost sure to die" if dies > 1 - WORTH_SAYING else f"about {whole(dies)} risk of death"


def gain(better: Outlook, worse: Outlook, least_seconds: int = HOUR) -> str:
    """The main way in which one outlook is better, such as "save about 2 days", or "" if it's too slight to say."""
    if worse.dies - better.dies > 2 * WORTH_SAYING:
        to = f"about {whole(better.dies)}" if better.dies >= WORTH_SAYING else "almost none"
        return f"cut the risk of death from {whole(worse.dies)} to {to}"
    if ended := [name for name in worse.left if name not in better.left]:
        return f"end {listed(ended, 3)}"
    saved = (worse.days() or 0) - (better.days() or 0)
    return f"save {time(saved)} of healing" if saved * DAY >= least_seconds and better.left == worse.left else ""
