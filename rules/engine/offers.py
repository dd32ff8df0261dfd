"""What a button holds."""

from dataclasses import dataclass

from rules.engine.events import Addressed
from rules.engine.state import Elapsed
from rules.values.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Offer(Addressed):
    """An action for a button. It is played as whoever presses it, under its command's permissions."""

    label: str
    action: str
    stamp: str = ""
    """What its rule's `stamp` gave for its subject. The offer lapses when that changes."""
    odds: str = ""
    """For a button that shows odds, a hash of the roll that they were for. It lapses if the roll would now differ."""
    lapses: Elapsed | None = None
    """For a short-lived offer, how far the clock may move before it's too late."""
    timed: bool = False


class NeedsChoice(Refusal):
    """Raised when a button's action lacks an input. Whoever pressed it gets this question, with a menu of choices."""

    def __init__(self, question: str, choices: list[Offer]) -> None:
        super().__init__(question)
        self.choices = choices
