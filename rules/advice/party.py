"""The party's plan: a chain for each patient, with the stock shared out and the medic who matters most seen to first.

/treat, /prognosis and /triage all read this one plan, so they can't disagree.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from rules.advice import allowances, costs, exploring, rehearsal, solving
from rules.advice.adviser import Adviser, Use, roughly
from rules.advice.case import Case, medics_worth_trying
from rules.advice.chain import Chain, Move, Node, Phase, Way
from rules.advice.sharing import Share, best_split, shared_out
from rules.advice.solving import Outlook, Start
from rules.common import places
from rules.common.stock import CREDITS
from rules.engine.scene import Scene
from rules.engine.state import Character
from rules.values.copies import replace
from rules.values.gametime import HOUR

MOST_PATIENTS, MOST_RATIONS_EACH = 8, 6
BUDGET, BUDGET_IN_PERIL, LEAST_FOR_ONE, MOST_FOR_ONE = 5500, 7000, 250, 4500
"""In rehearsals: for the whole party, and for one patient."""
FOR_A_LIFE, FOR_PERIL = 4, 20
"""How many shares of the budget go to someone who could die, and to someone who could die within rounds."""
WORTH_HAVING = 0.02
"""How much better a patient's odds must be with someone else well for their recovery to count."""
WORTH_GOING_FIRST = 0.2
Path = list[tuple[Move, Way]]


@dataclass(eq=False)
class Choice:
    """Something to do now. It may be done to another patient, for this one's sake."""

    subject: Patient
    move: Move
    cost: float
    """Of the whole party's recovery, if this is done and the best moves follow."""
    starts: list[Start]

    @cached_property
    def outlook(self) -> Outlook:
        return solving.outlook(self.starts)


@dataclass(eq=False)
class Patient:
    chain: Chain
    root: Node
    choices: list[Choice]
    """The best first."""

    @property
    def sheet(self) -> Character:
        sheet: Character = self.chain.start.characters[self.chain.case.who]
        return sheet

    def loses_nothing_by(self, move: Move) -> bool:
        case = self.chain.case
        is_paid = any(move.spent[key] for key in (*case.adviser.prices, CREDITS))
        harms = any(way.node.dead or case.burden(way.scene) > case.burden(self.root.scene) for way in move.ways)
        return not (is_paid or harms)

    @cached_property
    def unaided(self) -> Outlook:
        return self.unaided_after([Way(1, 0, self.root, self.chain.start)])

    def unaided_after(self, ways: Iterable[Way]) -> Outlook:
        """How they fare if nothing more is done."""
        starts = [Start(way.chance, way.seconds, self.chain.untended(way.scene), 0) for way in ways]
        exploring.close(self.chain, most_alike=4)
        solving.solve([node for node in self.chain.nodes if not (node.tended or node.ends)], 0)
        return solving.outlook(starts)


class Plan:
    def __init__(self, scene: Scene[Any], adviser: Adviser[Any], also: Character | None = None) -> None:
        """It's for the worst hurt of the party, and `also` for this character."""
        self.scene, self.adviser = rehearsal.as_gm(scene), adviser
        self.scene.characters = {who: c for who, c in scene.characters.items() if not c.foe}
        self.rounds, self.medics = bool(scene.in_peril()), medics_worth_trying(self.scene)
        self.hurt = sorted(filter(self._need, scene.party()), key=self._need, reverse=True)
        self._worst = self.hurt[:MOST_PATIENTS]
        self._known_shares: dict[tuple[Node, ...], list[Share]] = {}
        planned = {c.id: Case(adviser, self.scene, c.id, self.medics) for c in self._worst}
        self.helper, dependents = self._who_matters_most(list(planned.values()))
        self.rations = min(self._within_reach(), MOST_RATIONS_EACH * MOST_PATIENTS)
        self._allowances = allowances.dealt(
            self.scene, sorted(planned.values(), key=lambda one: one.who != self.helper)
        )
        self._budget = float(BUDGET_IN_PERIL if self.rounds else BUDGET)
        self._claims = {who: FOR_A_LIFE if case.is_deadly(self.scene) else 1 for who, case in planned.items()}
        self._claims |= {who: FOR_PERIL for who in planned if self.scene.characters[who].in_peril}
        self.patients = {who: self._patient(case) for who, case in reversed(planned.items()) if who not in dependents}
        self._roots_after: dict[Node, dict[int, Node]] = {}
        """For each way in which the helper's next treatment can go, the others' starts."""
        self.patients |= {who: self._dependent(planned[who]) for who in reversed(dependents)}
        self.patients = {who: self.patients[who] for who in planned}
        if also and also.id not in planned:
            case = Case(adviser, self.scene, also.id, [*self.medics, also.id])
            self._allowances |= allowances.dealt(self.scene, [case])
            self.patients[also.id] = self._patient(case)
        allotted = dict(zip(planned, self._shares(list(planned), None)[self.rations].rations, strict=True))
        for who, patient in self.patients.items():
            others = [other for other in planned if other != who]
            theirs = sum(allotted[other] for other in others)
            patient.choices = sorted((self._choice(patient, m, others, theirs) for m in patient.root.moves), key=_cost)
        self.helper_first = self._see_to_the_helper(dependents)

    def _within_reach(self) -> int:
        """The rationed stock, less what is carried by those who are nowhere near a patient."""
        near = rehearsal.Scratch(self.scene)
        near.characters = {c.id: c for patient in self._worst for c in places.company(self.scene, patient)}
        return costs.holdings(near if self.hurt else self.scene, self.adviser)[self.adviser.rationed or ""]

    def _need(self, character: Character) -> float:
        """Zero for someone with no trouble."""
        if character.dead_for_good:
            return 0
        troubles = self.adviser.troubles(self.scene, character)
        need = sum(0.1 + trouble.burden + (100 if trouble.deadly else 0) for trouble in troubles)
        counts = 1 if character.owner not in self.scene.head.gms else costs.NO_PLAYERS
        return counts * (need + (1000 if character.in_peril else 0))

    def _well(self, character: Character) -> Character:
        kept = [field.name for field in fields(Character) if field.name != "dying_state"] + [*self.scene.game.figures]
        fresh = type(character)(**{key: getattr(character, key) for key in kept})
        well: Character = self.scene.game.edited(self.scene, None, fresh)
        return well

    def _ability(self, case: Case, others: dict[int, Character]) -> tuple[float, ...]:
        """The best chance of each remedy for this patient, if some of the others were like this."""
        scene, chances = rehearsal.Scratch(self.scene), []
        scene.characters |= others
        for remedy in case.remedies(scene):
            if callable(remedy.attempt) and remedy.use is not Use.AID:
                attempts = case.by_best_medics(scene, remedy, tuple(others.values()), rounds=False)
                chances.append(round(max((attempt.chance for attempt in attempts), default=0), 2))
        return tuple(chances)

    def _who_matters_most(self, cases: list[Case]) -> tuple[int | None, list[int]]:
        """The patient whose recovery would most help others, as a medic or by leaving a tank, and those others."""
        gains: dict[int, dict[int, float]] = {}
        for case in cases if len(cases) > 1 else ():
            now = sum(self._ability(case, {}))
            for other in (self.scene.characters[one.who] for one in cases if one is not case):
                gain = sum(self._ability(case, {other.id: self._well(other)})) - now
                if gain > WORTH_HAVING:
                    gains.setdefault(other.id, {})[case.who] = gain * self._need(self.scene.characters[case.who])
        helper = max(gains, key=lambda who: sum(gains[who].values()), default=None)
        return helper, [] if helper is None else list(gains[helper])

    def _patient(self, case: Case) -> Patient:
        chain = Chain(case, self.scene, self.rounds, self._allowances[case.who])
        return self._solved(chain, chain.root(self.scene, (Phase(0, {}),)))

    def _solved(self, chain: Chain, root: Node) -> Patient:
        """What one patient's search leaves of the budget goes to the rest."""
        claim = self._claims.pop(chain.case.who, 1)
        budget = max(self._budget * claim / (claim + sum(self._claims.values())), LEAST_FOR_ONE)
        exploring.explore(chain, min(self.rations, MOST_RATIONS_EACH), min(budget, MOST_FOR_ONE))
        self._budget -= chain.case.work
        return Patient(chain, root, [])

    def _dependent(self, case: Case) -> Patient:
        """Their chain has a start for the helper left to wait, and one for each way that treating the helper can go."""
        helper = self.patients[self.helper or 0]
        chain = Chain(case, self.scene, self.rounds, self._allowances[case.who])
        rations, roots = math.ceil(self.rations / len(self._worst)), dict[Hashable, Node]()

        def path_from(node: Node, first: Move | None = None) -> Path:
            if not node.moves:
                return []
            return list(solving.likeliest_path(first or solving.best_move(node, rations), node, rations))

        def root_for(node: Node, path: Path, reach: float) -> Node:
            phases = self._phases(case, node, path)
            busy = [c.busy_until > self.scene.clock for c in phases[0].others.values()] if self.rounds else []
            key = tuple(busy), tuple((p.ability, roughly((p.at - self.scene.clock) / HOUR)) for p in phases)
            if key not in roots:
                roots[key] = chain.root(self.scene, phases, reach)
            return roots[key]

        waits = [move for move in helper.root.moves if move.waits]
        best_wait = min(waits, key=lambda move: solving.cost_of(move, helper.root, rations))
        root = root_for(helper.root, path_from(helper.root, best_wait), 1)
        for move in (move for move in helper.root.moves if not move.waits):
            # While someone is in peril, a free attempt that fails is made again each round.
            again = [(move, way) for way in move.ways if way.worked and self.rounds and helper.loses_nothing_by(move)]
            for way in move.ways:
                path = again[:1] if again and not way.worked else path_from(way.node)
                self._roots_after.setdefault(way.node, {})[case.who] = root_for(way.node, path, way.chance)
        return self._solved(chain, root)

    def _phases(self, case: Case, node: Node, path: Path) -> tuple[Phase, ...]:
        """The helper at this node, and then at each point of their likeliest path at which they can do more."""
        helper, time = self.helper or 0, self.scene.clock
        now = {who: node.scene.characters[who] for who in dict.fromkeys([*self.medics, helper]) if who != case.who}
        phases = [Phase(time, now, self._ability(case, {helper: now[helper]}))]
        for move, way in path:
            time += way.seconds
            if self.rounds and not move.waits:
                failures = round(1 / max(move.attempt.chance, WORTH_HAVING)) - 1
                time += failures * self.scene.game.round_seconds
            sheet = self.scene.characters[helper]
            others = {
                helper: replace(way.node.scene.characters[helper], busy_until=0) if way.node.gist else self._well(sheet)
            }
            if sum(ability := self._ability(case, others)) > sum(phases[-1].ability) + WORTH_HAVING:
                at = max(time, self.scene.clock + self.scene.game.round_seconds)
                phases = [*(phase for phase in phases if phase.at < at), Phase(at, others, ability)]
        return (*phases[:2], *phases[2:][-1:])

    def _choice(self, patient: Patient, move: Move, others: list[int], allotted: int) -> Choice:
        """After a treatment the stock is shared out afresh. Before a wait, the patient's share has to be put by."""
        left = self.rations - move.rations
        if move.waits:
            dearer = costs.CHANGING_COURSE if move.attempt.actions else 1
            own_costs = [dearer * sum(w.chance * solving.value(w.node, n) for w in move.ways) for n in range(left + 1)]
            cost, own = best_split(own_costs, self._shares(others, None), allotted)
            return Choice(patient, move, dearer * move.cost + cost, [Start(*way[:3], own) for way in move.ways])
        cost, starts = move.cost, []
        share = costs.FREE_HELP if move.fights_danger and patient.loses_nothing_by(move) else 1
        for way in move.ways:
            own_costs = [share * solving.value(way.node, own) for own in range(left + 1)]
            after, own = best_split(own_costs, self._shares(others, way.node), allotted)
            cost += way.chance * after
            starts.append(Start(*way[:3], own))
        return Choice(patient, move, cost, starts)

    def _root(self, who: int, after: Node | None) -> Node:
        return (after and self._roots_after.get(after, {}).get(who)) or self.patients[who].root

    def _shares(self, patients: list[int], after: Node | None) -> list[Share]:
        roots = tuple(self._root(who, after) for who in patients)
        if roots not in self._known_shares:
            self._known_shares[roots] = shared_out(roots, self.rations)
        return self._known_shares[roots]

    def _see_to_the_helper(self, dependents: list[int]) -> list[Patient]:
        """If the helper's best step is a treatment, it becomes the first choice of each patient who gains by it."""
        if self.helper is None or (best := self.patients[self.helper].choices[0]).move.waits:
            return []
        others, gaining = [c.id for c in self._worst if c.id != self.helper], []
        for who in dependents:
            patient, starts, gain = self.patients[who], [], 0.0
            for way, start in zip(best.move.ways, best.starts, strict=True):
                share = self._shares(others, way.node)[self.rations - best.move.rations - start.rations]
                root, own = self._root(who, way.node), share.rations[others.index(who)]
                starts.append(Start(way.chance, 0, root, own))
                gain += way.chance * (solving.value(patient.root, own) - solving.value(root, own))
            abler = any(self._ability_soon(start.node) > self._ability_soon(patient.root) for start in starts)
            if abler and gain > WORTH_GOING_FIRST:
                patient.choices.insert(0, Choice(best.subject, best.move, best.cost, starts))
                gaining.append(patient)
        return gaining

    def _ability_soon(self, root: Node) -> float:
        """By the next round, since some help takes that long to work."""
        soon = self.scene.clock + self.scene.game.round_seconds
        return max(sum(phase.ability) for phase in root.phases if phase.at <= soon)


def _cost(choice: Choice) -> tuple[bool, float]:
    return not choice.move.attempt.remedy.planned, choice.cost
