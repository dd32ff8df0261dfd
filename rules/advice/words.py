"""Options and prognoses, as buttons and in words."""

from rules.engine.actions import Offer
from rules.engine.reports import Option, Plan
from rules.engine.scene import Scene
from rules.engine.state import C
from rules.values.gametime import DAY, span
from rules.values.odds import percent

ALL_BUT_CERTAIN = 1 - 1e-12


def offers(scene: Scene[C], patient: C, options: list[Option]) -> list[Offer]:
    """A button for each option that can be started. It lapses once its odds may no longer hold."""
    found = []
    for option in options:
        if option.action:
            about = (patient.id,) if option.medic is None else (patient.id, option.medic)
            found.append(
                Offer(
                    label=option.button or option.name,
                    action=option.action.dump(),
                    about=about,
                    stamp=scene.stamp(about),
                )
            )
    return found


def outlook(plan: Plan, horizon: int) -> str:
    median, most = plan.days_until(0.5), plan.days_until(0.9)
    if median is not None and median == plan.days_until(1) and not plan.death:
        return f"Well {_within(median)}."
    words = [] if median is None else [f"Median: well {_within(median)}."]
    if most is None:
        reached = plan.recovery[-1][1] if plan.recovery else 0
        words.append(f"Only {percent(reached)} are well within {horizon} days.")
    else:
        words.append(f"Nine in ten: {_within(most)}.")
    if plan.death:
        # A sum of floats can't tell near certainty from certainty, but any chance of recovery can.
        dies = plan.death[-1][1]
        words.append(f"Dies: {percent(dies if dies < ALL_BUT_CERTAIN else ALL_BUT_CERTAIN if plan.recovery else 1)}.")
    return " ".join(words)


def _within(days: float) -> str:
    return f"in {span(round(days * DAY), 2)}" if days else "at once"
