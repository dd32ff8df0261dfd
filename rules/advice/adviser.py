"""What a game declares for advice: what ails a patient, and what could be done about it."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, NamedTuple

from rules.engine.actions import Action
from rules.engine.scene import Scene
from rules.engine.state import C
from rules.values.checks import Check


class Trouble(NamedTuple):
    """Something that a patient would rather be rid of. One who has none is well."""

    name: str
    burden: float = 0
    """What a day of it costs. A day wounded is 1."""
    stage: Hashable = None
    """How far it has gone. Advice thinks again whenever this changes."""
    deadly: bool = False
    """Whether it can kill. If so, even a poor chance against it is worth taking."""
    fatal: bool = False
    """Coming to this counts as a death."""
    ends: int | None = None
    """The time at which a deadly trouble will have run its course, for better or worse."""
    passing: bool = False
    """Whether it ends by itself within minutes, so that having it doesn't count as being worse."""
    named: bool = True
    """Whether advice names it beside the patient's state. A wound isn't named, since the state shows it."""


class Use(Enum):
    TREATMENT = auto()
    """Something that is tried now, such as a medpac."""
    AID = auto()
    """Something that improves a treatment's roll, and is advised only with one. If it rolls, it's a TREATMENT."""
    COURSE = auto()
    """A way of letting time pass, such as a pace or daily care."""


class Remedy(NamedTuple):
    """Something that could be done for a patient. Its odds, price and results are found by rehearsing it."""

    name: str
    attempt: Action | Callable[[int], Action] | None = None
    """An action, or a function that makes one from a medic's id. None is for the course that is under way."""
    use: Use = Use.TREATMENT
    check: Callable[[Scene[Any], Any], Check] | None = None
    """From the scene and the medic, the check whose chance matters, if that isn't the action's first roll."""
    deed: str = ""
    """The verb for a step: what a medic does to the patient, as in "operates on", or with no medic what they do."""
    noun: str = ""
    """What a sentence calls it, such as "a tank", if that isn't its name."""
    brings: str | Callable[[], str] = ""
    """What success does, where the patient's new state doesn't say. A function is called only if it's shown."""
    chance_to: str = ""
    """What its chance is a chance of, such as "to live past the hour", if that isn't plain success."""
    saves_by: int = 0
    """If a bare success doesn't stop the dying, the margin that does."""
    easier_at: int = 0
    """When it will next be open or easier, so that advice can weigh waiting for that."""
    slots: tuple[int, ...] = ()
    """If only a few patients can have it at once, the time from which each slot is free."""
    is_urgent: bool = False
    """Whether this patient goes ahead of any queue for it."""
    price: float = 0
    """What it costs beyond any counted stock that it uses, in days wounded. Without one, any small gain is taken."""
    rate: str = ""
    """For a course that is paid for as it goes, its price in words, such as "50 credits a day"."""
    assumes: str = ""
    """What has to be so for it to work, such as "if there is a tank"."""
    planned: bool = True
    """Whether a plan may use it. If not, it's shown with what it assumes, but never advised."""
    elective: bool = False
    """Whether it's a player's choice, as a cybernetic part is. It's offered, even to the well, and never advised."""
    only_now: bool = False
    """Whether it's weighed only until time passes. That is quicker, but too gloomy if it's often of use later."""

    @property
    def needs_a_medic(self) -> bool:
        """Whether a plan may use it, and its odds depend on who tries it."""
        return callable(self.attempt) and self.planned and not self.elective and self.use is not Use.AID


@dataclass(frozen=True, kw_only=True)
class Adviser(Generic[C]):
    troubles: Callable[[Scene[C], C], Iterable[Trouble]]
    remedies: Callable[[Scene[C], C], Iterable[Remedy]]
    """The remedies that are worth listing for this patient, even if the rules would refuse them now."""
    particulars: Callable[[Scene[C], C], tuple[Hashable, ...]]
    """Whatever else changes a patient's prospects. Scenes that agree on this and on the troubles are one state."""
    fitness: Callable[[Scene[C], C], Hashable]
    """Whatever about a character, apart from their skills, changes what they can do as a medic. None is nothing."""
    prices: Mapping[str, float]
    """The figures that treatments use up, each with the price of the last one. With n left, one costs an nth of it."""
    budget: int
    """How many rehearsals a plan may make. They should take about half a second."""
    hardiness: Callable[[C], float] = lambda character: 0
    """How well they heal by themselves. Of two who are equally hurt, the less hardy has the better claim."""
    personal: tuple[str, ...] = ()
    """The keys in `prices` that are a player's own. Spending one is offered, and never advised."""
    drawn_daily: tuple[str, ...] = ()
    """The keys in `prices` that every patient's care draws on at once, so that each can count on an even part."""
    rationed: str = ""
    """The key in `prices` that is shared out between the patients by need. One unit of it is called a ration."""


def roughly(amount: float) -> int:
    """A coarse scale for `particulars`, on which amounts within about a third of each other are the same.

    Only nothing is 0, so that a bar with a moment left to run isn't taken for one that has ended.
    """
    return math.ceil(math.log1p(max(amount, 0)) / math.log(1.4))
