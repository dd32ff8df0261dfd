"""How long to let pass before a patient needs anyone's attention."""

from itertools import accumulate
from typing import NamedTuple

from rules.advice import solving
from rules.advice.chain import Node
from rules.advice.patient import Patient
from rules.advice.table import Move, Way


class Stop(NamedTuple):
    seconds: int
    patient: Patient
    is_the_end: bool = False
    """They should be well by then, with nothing to roll or decide on the way."""


def may_worsen(patient: Patient) -> bool:
    """Whether a danger that is running its course can harm them at any time on the way."""
    return bool(patient.chain.root.state.time_left) and len({way.seconds for way in patient.choices[0].move.ways}) > 1


def next_stop(patient: Patient) -> Stop | None:
    """It runs on through waits that have only one result. It's None if waiting will change nothing."""
    move, rations, root = patient.choices[0].move, patient.choices[0].rations, patient.chain.root.state
    if all(way.to.state.ends and way.to.state.gist == root.gist for way in move.ways):
        return None
    if may_worsen(patient):  # The jump stops by itself if they are harmed.
        return Stop(max(way.seconds for way in move.ways), patient)
    seconds = 0
    for _ in range(solving.LONGEST_PATH):
        way = _median(move)
        seconds += way.seconds
        if root.dangers or len({way.to.state.gist for way in move.ways}) > 1:
            break
        if not way.to.moves:
            return Stop(seconds, patient, is_the_end=not way.to.state.gist)
        if (move := solving.best_move(way.to, rations)).attempt.actions:
            break
    return Stop(seconds, patient)


def _median(move: Move[Node]) -> Way[Node]:
    ways = sorted(move.ways, key=lambda way: way.seconds)
    shares = accumulate(way.chance for way in ways)
    return next((way for way, share in zip(ways, shares, strict=True) if share >= 0.5), ways[-1])
