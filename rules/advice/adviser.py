"""What a game gives for advice."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from rules.advice.options import Advice
from rules.advice.plans import Prognosis
from rules.advice.triage import Horizon, Triage
from rules.engine.reports import Upcoming
from rules.engine.scene import Scene
from rules.engine.state import C
from rules.values.steps import Steps


@dataclass(frozen=True, kw_only=True)
class Adviser(Generic[C]):
    options: Callable[[Scene[C], C], Steps[Advice]]
    prognosis: Callable[[Scene[C], C], Steps[Prognosis]]
    """Both are given a scene with no secret in it that their audience may not know."""
    triage: Callable[[Scene[C], Horizon], Steps[Triage]]
    """It is given the party alone, as the whole channel knows it."""
    dates: Callable[[Scene[C], list[C]], Steps[list[Upcoming]]] | None = None
    """What is coming for these characters that only running the timeline can tell."""
    watch_for_delays: Callable[[Scene[C]], Callable[[], Steps] | None] = lambda scene: None
    """Called before an action. What it gives is called after, and tells whose recovery has been put back."""
