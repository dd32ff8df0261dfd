"""One patient in the plan: their solved chain, and their choices once the stock has been shared out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from rules.advice.model import costs
from rules.advice.model.case import Case
from rules.advice.model.moves import GRAVE, Hold, Move, Outcome
from rules.advice.model.transitions import Share, Transitions
from rules.advice.patient import solving
from rules.advice.patient.chain import Chain
from rules.advice.patient.solving import Arrival, Node, Outlook
from rules.common.stock import CREDITS
from rules.engine.state import Character

MOST_RATIONS = 6
"""No patient's plan counts on more rations than this."""
AS_GOOD_AS_LOST = 0.75
"""The fraction of a death from which a cost counts as one."""


@dataclass(eq=False)
class Choice:
    """A move that could be made now."""

    patient: Patient
    move: Move[Node]
    cost: float
    """The cost of this patient's recovery and the others', if this is done and the best moves follow."""
    rations: int
    """This patient's share of the rations that are left afterwards."""
    after_turns: Callable[[], list[Arrival]] | None = None
    """For one of several in peril, this finds where they are once they no longer have to share the medics."""

    @cached_property
    def outlook(self) -> Outlook:
        alone = (Arrival(one.chance, one.seconds, one.to, self.rations) for one in self.move.outcomes)
        return solving.outlook(self.after_turns() if self.after_turns else alone)

    @cached_property
    def path(self) -> list[tuple[Move[Node], Outcome[Node]]]:
        """This move and the likeliest after it, if the treatments work, as far as the patient's share goes."""
        chain, stock = self.patient.chain, self.patient.share.stock
        first = solving.likeliest(self.move, self.move.outcomes, chain.root.state)
        path, state, spent = [(self.move, first)], first.to.state, Counter(self.move.spent)
        for move, outcome in solving.likeliest_path(first.to, self.rations):
            spent += move.spent  # A node may have borrowed its moves from one that has more left.
            short = {key for key, count in stock.items() if move.spent[key] and spent[key] > count}
            if move.acts and short and not (short == {CREDITS} and chain.transitions.may_borrow(state)):
                break
            path.append((move, outcome))
            state = outcome.to.state
        return path

    def put_first(self) -> None:
        self.patient.choices.sort(key=lambda choice: choice is not self)

    @property
    def bill(self) -> int:
        return sum(move.spent[CREDITS] for move, _ in self.path)

    @property
    def only_buys_time(self) -> bool:
        """Whether the patient is in peril, and would be all but lost even if this treatment worked."""
        lost = AS_GOOD_AS_LOST * costs.DEATH * self.patient.case.weight
        values = (solving.value(one.to, self.rations) for one in self.move.outcomes if one.worked)
        return self.patient.sheet.in_peril and not self.move.waits and all(value > lost for value in values)

    @property
    def heals(self) -> bool:
        """Whether its likeliest result is a lighter diagnosis."""
        before, after = self.patient.chain.root.state, self.path[0][1].to.state
        return after.burden < before.burden and after.diagnosis != before.diagnosis

    @property
    def beats_the_plan(self) -> bool:
        """Whether no plan counts on it, and yet it's better: a halt, gear, or for a life a player's own point."""
        patient, move, is_better = self.patient, self.move, self.cost < self.patient.best.cost
        if move.hold is Hold.PERSONAL:
            is_worth_it = is_better or patient.best.only_buys_time
            return is_worth_it and move.fights_danger and patient.is_grave and not patient.sheet.prisoner
        is_surer = move.fights_danger and move.attempt.chance > patient.best.move.attempt.chance
        return move.hold is Hold.ASSUMED and (is_better or is_surer) and bool(move.attempt.remedy.assumes)


class Patient:
    chain: Chain  # `solve` sets it.

    def __init__(self, case: Case, untended_budget: float) -> None:
        self.case, self._untended_budget = case, untended_budget
        self.scene = scene = case.scene
        self.sheet: Character = scene.characters[case.who]
        self.deadly, self.need = case.is_deadly(scene), case.need(scene)
        self.choices: list[Choice] = []
        """The best first."""
        stock, shared = scene.head.stock, scene.game.places.stock
        self.share = Share({key: count for key, count in stock.items() if key == CREDITS or key not in shared})

    @property
    def best(self) -> Choice:
        return self.choices[0]

    @property
    def as_they_are(self) -> Choice:
        return next(choice for choice in self.choices if not choice.move.acts)

    @property
    def rations(self) -> int:
        """Their share of the rations under the best choice, counting any that it uses."""
        return self.best.rations + self.best.move.rations

    @property
    def is_grave(self) -> bool:
        return self.deadly and self.untended.dies >= GRAVE

    @property
    def cannot_wait(self) -> bool:
        """Whether they are in peril, or their life is at stake from a danger that is running its course."""
        return self.sheet.in_peril or (self.is_grave and bool(self.untended_chain.root.state.time_left))

    def solve(self, rations: int, budget: float) -> None:
        """Build the chain and solve it, in about `budget` rehearsals."""
        risk = self.untended.dies if self.deadly else 0
        limit, self.chain = self.case.work + budget, Chain(Transitions(self.case, self.share, risk))
        self.chain.solve(min(rations, MOST_RATIONS), limit)

    @cached_property
    def untended_chain(self) -> Chain:
        return Chain(Transitions(self.case))

    @cached_property
    def untended(self) -> Outlook:
        """How they fare if nothing more is done."""
        self.untended_chain.solve(0, self.case.work + self._untended_budget)
        return solving.outlook([Arrival(1, 0, self.untended_chain.root, 0)])
