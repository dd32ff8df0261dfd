"""One patient in the plan: their solved chain, and their choices once the stock has been shared out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.advice import solving
from rules.advice.case import Case
from rules.advice.chain import Chain, Node
from rules.advice.exploring import SECOND_BEST, Search
from rules.advice.leading import Lead
from rules.advice.solving import Outlook, Start
from rules.advice.support import UNCHANGING
from rules.advice.table import WAIT, Move, Table, Way
from rules.engine.scene import Scene
from rules.engine.state import Character
from rules.values.gametime import DAY

MOST_RATIONS = 6


@dataclass(eq=False)
class Choice:
    """Something to do now. It may be done to another patient, who has to come first."""

    subject: Patient
    move: Move[Node]
    cost: float
    """Of this patient's recovery and the others', if this is done and the best moves follow."""
    ways: list[Way[Node]]
    """How it can leave this patient."""
    rations: int
    """This patient's share of those that are left afterwards."""
    ends: Callable[[], list[Start]] | None = None
    """For one of several in peril: where they are once they no longer have to share the medics."""

    @property
    def starts(self) -> list[Start]:
        return [Start(way.chance, way.seconds, way.to, self.rations) for way in self.ways]

    @cached_property
    def outlook(self) -> Outlook:
        return solving.outlook(self.ends() if self.ends else self.starts)

    @cached_property
    def follow_up(self) -> tuple[str, ...]:
        """The remedies on the likeliest path afterwards, if the first step works."""
        path = solving.likeliest_path(max(self.ways, key=lambda way: (way.worked, way.chance)).to, self.rations)
        return tuple(dict.fromkeys(move.attempt.remedy.name for move, way in path if _is_worth_naming(move, way)))


def _is_worth_naming(move: Move[Node], way: Way[Node]) -> bool:
    """A treatment or a new course. One that is under way is named only if it ends in a roll."""
    ends_in_a_roll = bool(way.scene.rolls) and way.seconds >= DAY and not way.to.state.time_left
    return move.attempt.remedy is not WAIT and (bool(move.attempt.actions) or ends_in_a_roll)


class Patient:
    chain: Chain
    search: Search
    """Once they have been solved."""

    def __init__(self, case: Case, scene: Scene[Any], unaided_budget: float, spare: float) -> None:
        self.case, self.scene, self._unaided_budget, self._spare = case, scene, unaided_budget, spare
        self.sheet: Character = scene.characters[case.who]
        self.deadly = case.is_deadly(scene)
        self.leader: Patient | None = None
        self.leads = False
        self.after: dict[Move[Node], list[Way[Node]]] = {}
        """For each treatment that a patient ahead of them could get now, how that leaves this one."""
        self.choices: list[Choice] = []
        """The best first."""

    def solve(self, lead: Lead | None, rations: int, allowance: Mapping[str, int], budget: float, rivals: bool) -> None:
        """Their leader, if they have one, has been solved already, and `lead` reads that."""
        budget += self.case.work
        self.chain = chain = Chain(Table(self.case, self.scene, allowance), lead.left_to_wait() if lead else UNCHANGING)
        if lead and self.leader:
            steps = [move for move in self.leader.chain.root.moves if not move.waits]
            self.after = {step: chain.starts_with(lead.after(step)) for step in steps}
        starts = defaultdict[Node, float](float, {chain.root: 1})
        if self.leads and self.scene.in_peril() and not self.sheet.in_peril:
            starts[chain.idle] = 1
        # So that the options that aren't advised have fair figures too. A leader's are weighed by their followers.
        for way in (way for move in chain.first_moves for way in move.ways):
            starts[way.to] += way.chance if self.leads else SECOND_BEST * way.chance
        for way in (way for ways in self.after.values() for way in ways):
            starts[way.to] = max(starts[way.to], way.chance)
        self.search = Search(chain, self._spare, rivals)
        self.search.run(starts, min(rations, MOST_RATIONS), budget - self.case.work)

    @cached_property
    def _untended(self) -> Search:
        return Search(Chain(Table(self.case, self.scene, {}, tended=False)), self._spare)

    @cached_property
    def unaided(self) -> Outlook:
        """How they fare if nothing more is done."""
        return self._unaided_from([Start(1, 0, self._untended.chain.root, 0)])

    def unaided_after(self, ways: Iterable[Way[Node]]) -> Outlook:
        chain = self._untended.chain
        starts = [Start(way.chance, way.seconds, chain.node_for(chain.table.state_for(way.scene)), 0) for way in ways]
        return self._unaided_from(starts)

    def _unaided_from(self, starts: list[Start]) -> Outlook:
        before = self.case.work
        self._untended.run({start.node: start.chance for start in starts}, 0, self._unaided_budget)
        self._unaided_budget = max(self._unaided_budget - (self.case.work - before), 0)
        return solving.outlook(starts)
