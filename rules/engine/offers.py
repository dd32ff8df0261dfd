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
    """For advice, a digest of the roll that was shown. The offer lapses when a rehearsal reaches another."""
    lapses: Elapsed | None = None
    """For a short-lived offer, how far the clock may move before it's too late."""
    timed: bool = False


class NeedsChoice(Refusal):
    """A button's action has an input still to be chosen. Whoever pressed it gets this question, and a menu."""

    def __init__(self, question: str, choices: list[Offer]) -> None:
        super().__init__(question)
        self.choices = choices
