"""Working out one patient's states and moves from the rules, on demand."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Set
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from rules.advice.adviser import Remedy, Use, roughly
from rules.advice.model import costs, waiting
from rules.advice.model.branching import Branch
from rules.advice.model.case import WAIT, WORTH_TRYING, WORTH_TRYING_FOR_A_LIFE, Attempt, Case, diagnosis_of
from rules.advice.model.hurt_medics import HurtMedic
from rules.advice.model.moves import DESPERATE, FAIR_CHANCE, GRAVE, Hold, Move, Outcome, State
from rules.advice.rehearsal import Scratch
from rules.common.rest import helpful_rolls
from rules.common.stock import CREDITS
from rules.engine.scene import Scene
from rules.values.copies import replace
from rules.values.gametime import DAY, HOUR
from rules.values.refusal import Refusal

SURE_ENOUGH = 0.95
"""A treatment with this chance isn't tried with an aid."""


@dataclass
class Share:
    """What one patient may count on, of all that the party shares."""

    stock: dict[str, int]
    """The credits and doses that they may use."""
    patients: int = 1
    """How many where they are draw on the daily stock, or are hurt enough to. Each counts on an even part."""
    booked: dict[str, int] = field(default_factory=dict)
    """The remedies with slots that are kept for others first, each with the time until which it is."""
    medics: list[HurtMedic] = field(default_factory=list)
    """The hurt medics whom they need."""

    def queued(self, remedy: Remedy, clock: int) -> Remedy:
        """A remedy that is booked for another is listed but not planned, until it's free."""
        if remedy.is_urgent or clock >= (until := self.booked.get(remedy.name, 0)):
            return remedy
        return remedy._replace(planned=False, assumes="by jumping the queue", easier_at=max(remedy.easier_at, until))


def _hold_on(remedy: Remedy, state: State) -> Hold | None:
    """What keeps a remedy out of the plan, as far as can be told without rehearsing it."""
    if remedy.elective:
        return Hold.PERSONAL
    if not remedy.planned:
        return Hold.ASSUMED
    # While a danger runs its course the waits are short, and a new course would make no difference to them.
    return Hold.NEEDLESS if remedy.use is Use.COURSE and state.time_left else None


def _with_only(share: Share, scene: Scene[Any], drawn_daily: Iterable[str]) -> Scratch[Any, Any]:
    """The scene with only this share of the stock. If there is any of what is drawn daily, it does for today."""
    start, stock = Scratch(scene), scene.head.stock | share.stock
    for key in drawn_daily:
        if count := stock.get(key):
            stock[key] = max(round(count / share.patients), 1)
        for holder in start.party():
            if count := getattr(holder, key):
                start.characters[holder.id] = replace(holder, **{key: max(round(count / share.patients), 1)})
    start.head = replace(scene.head, stock=stock)
    return start


class Transitions:
    def __init__(self, case: Case, share: Share | None = None, risk: float = 0) -> None:
        """With no `share` they get no remedies, which shows what rest alone does. `risk` is that they die untended."""
        self.case, self._share, self._risk, scene = case, share, risk, case.scene
        self._medics, self._deadline = (share.medics, case.deadline) if share else ([], 0)
        self._held = costs.holdings(scene, case.adviser)
        self._survived = {trouble.name for trouble in case.troubles(scene) if trouble.fatal}
        """The fatal troubles that the patient has already, and which therefore don't count as a death."""
        self._states: dict[Hashable, State] = {}
        self._tries: dict[Hashable, list[Move[State]]] = {}
        self._waits, self._for_medics = cache(self._find_waits), cache(self._find_for_medics)
        start = _with_only(share, scene, case.adviser.drawn_daily) if share else Scratch(scene)
        self.start = self._completed(replace(self._state_of(start), is_final=False))
        """The patient as they are now. No other scene shares this state, so its odds and dates are exact."""

    def moves(self, state: State, busy: Set[int]) -> Iterator[Move[State]]:
        """The moves that need no `busy` medic. The first is to wait as they are."""
        yield from self._waits(state)
        for remedy in state.remedies:
            is_too_late = remedy.only_now and state.scene.clock > self.start.scene.clock
            of_use = not (is_too_late or _hold_on(remedy, state))
            if remedy.attempt and remedy.use is not Use.AID and (of_use or state is self.start):
                yield from self._by_best_medics(state, remedy, busy)
        yield from (move for move in self._for_medics(state) if not move.occupies & busy)

    def _find_waits(self, state: State) -> list[Move[State]]:
        """Waiting as they are: until something changes, and until a remedy is easier if that comes sooner."""
        easier = min(state.easier_in.values(), default=math.inf)
        as_they_are = Attempt(next((remedy for remedy in state.remedies if remedy.attempt is None), WAIT))
        longest = self._wait(state, as_they_are, easier if state.dangers else math.inf)  # One is quicker than two.
        lengths = (math.inf if one.to.is_final and one.to.diagnosis else one.seconds for one in longest.outcomes)
        if any(length > easier for length in lengths) and not state.in_peril:
            return [longest, self._wait(state, as_they_are, easier)]
        return [longest]

    def _by_best_medics(self, state: State, remedy: Remedy, busy: Set[int]) -> Iterator[Move[State]]:
        """The remedy as tried by the party's best medic, and by the best of the staff, unless the surer is free."""
        found = set()
        for medic in self.case.ranked(state.scene, remedy):
            is_staff, who = (medic.staff, medic.id) if medic else (False, None)
            if is_staff in found or who in busy:
                continue
            with suppress(Refusal):
                if (key := (state, remedy.name, who)) not in self._tries:
                    self._tries[key] = list(self._by_medic(state, remedy, who))
                found.add(is_staff)
                yield from self._tries[key]
                if not any(move.spent for move in self._tries[key]):
                    return

    def _by_medic(self, state: State, remedy: Remedy, medic: int | None) -> Iterator[Move[State]]:
        """The remedy alone and with each aid that helps, where the chance is worth taking. This may raise a refusal."""
        plain, is_start = self.case.attempt(state.scene, remedy, medic), state is self.start
        attempts = [plain]
        if medic and remedy.use is Use.TREATMENT and plain.chance < SURE_ENOUGH:
            for aid in (one for one in state.remedies if one.use is Use.AID and (is_start or not one.only_now)):
                with suppress(Refusal):
                    attempts.append(self.case.attempt(state.scene, remedy, medic, aid))
        if state.dangers and not is_start:  # For a life, the surest is enough to plan by.
            attempts = [max(attempts, key=lambda attempt: attempt.chance)]
        least = WORTH_TRYING_FOR_A_LIFE if self._is_for_a_life(state) else WORTH_TRYING
        for attempt in (one for one in attempts if one.chance >= least and (one is plain or one.chance > plain.chance)):
            yield self._wait(state, attempt) if remedy.use is Use.COURSE else self._treat(state, attempt)

    def _treat(self, state: State, attempt: Attempt) -> Move[State]:
        found = self.case.branches(state.scene, attempt.play, attempt.remedy.name, attempt.rehearsed)
        move = self._move(state, attempt, found, costs.A_STEP, waits=False)
        move.fights_danger = any(set(state.dangers) - set(o.to.diagnosis) for o in move.outcomes if not o.to.dead)
        move.is_free = not (move.harm or any(move.spent[key] for key in (*self.case.adviser.prices, CREDITS)))
        is_needless = state.in_peril and not move.fights_danger
        move.hold = Hold.NEEDLESS if is_needless else move.hold or self._hold_for(state, move)
        return move

    def _hold_for(self, state: State, move: Move[State]) -> Hold | None:
        """Why no sum of costs should advise a treatment. What follows a failure is what the search knows least well."""
        is_fair, is_a_rescue = move.attempt.chance >= FAIR_CHANCE, move.fights_danger and state.is_urgent
        if move.harm > move.attempt.chance and not (is_fair and is_a_rescue):
            return Hold.TOO_RISKY
        waited = (outcome.to for outcome in self._waits(state)[0].outcomes)
        is_stuck = all(after.is_final and after.diagnosis == state.diagnosis for after in waited)
        is_worth_a_long_shot = is_stuck or self._is_for_a_life(state) or (move.is_free and move.fights_danger)
        return None if is_fair or is_worth_a_long_shot else Hold.LONG_SHOT

    def _find_for_medics(self, state: State) -> list[Move[State]]:
        """Having a hurt medic treated first, for nothing or for a fair chance with a ration. It's weighed only now or
        while the patient's need is urgent, since later the medic has their own plan.
        """
        moves = []
        for medic in self._medics if state is self.start or state.is_urgent else ():
            for attempt in medic.treatments:
                with suppress(Refusal):
                    found = medic.case.branches(state.scene, partial(medic.treat, attempt), (attempt.name, "in full"))
                    move, before = self._move(state, attempt, found, costs.A_STEP, False), medic.fitness(state.scene)
                    move.outcomes = [one._replace(worked=medic.fitness(one.scene) != before) for one in move.outcomes]
                    if not move.spent or (move.rations and attempt.chance >= FAIR_CHANCE):
                        moves.append(replace(move, for_medic=medic.case.who))
        return moves

    def _wait(self, state: State, course: Attempt, within: float = math.inf) -> Move[State]:
        """The move of letting time pass on this course: a round in peril, or else until they or a medic change."""
        if state.in_peril:
            return self._move(state, course, waiting.a_round(self.case, state.scene), costs.A_ROUND_IN_PERIL, True)
        until = min([state.scene.clock + within, *(medic.next_stage(state.scene) for medic in self._medics)])
        branches = waiting.until_a_change(self.case, state.scene, course, until)
        return self._move(state, course, branches, costs.A_NEW_COURSE if course.actions else costs.A_STEP, waits=True)

    def _move(
        self, state: State, attempt: Attempt, branches: Iterable[Branch], bother: float, waits: bool
    ) -> Move[State]:
        """Price the branches and find their states. `bother` is the move's fixed cost, such as `costs.A_STEP`."""
        adviser, weight = self.case.adviser, self.case.weight
        cost = weight * bother + sum(one.price for one in (attempt.remedy, attempt.aid) if one)
        outcomes, most, before = [], Counter[str](), costs.holdings(state.scene, adviser)
        held = Counter({**self._held, CREDITS: before[CREDITS]})
        purse = math.inf if self.may_borrow(state) else max(before[CREDITS], 0)
        for chance, scene, suffered, for_good in branches:
            if state.in_time and (for_good or scene.clock > self._deadline):
                cost += chance * costs.LATE
            cost += chance * suffered * weight
            if spent := before - costs.holdings(scene, adviser):
                most |= spent
                cost += chance * costs.of_spending(spent, held, adviser)
                if spent[CREDITS] > purse:
                    cost += chance * costs.NEEDLESS_DEBT
                self._restock(scene)
            worked = all(made.succeeded for made in scene.rolls if made.check.target)
            if not (worked or waits):
                cost += chance * weight * costs.A_FAILURE
            after = self.state_for(scene, for_good)
            outcomes.append(Outcome(chance, scene.clock - state.scene.clock, after, scene, worked))
        move = Move(attempt, outcomes, cost, most, most[adviser.rationed], waits)
        move.dies = sum(one.chance for one in outcomes if one.to.dead)
        move.worse = sum(one.chance for one in outcomes if not one.to.dead and one.to.burden > state.burden)
        if any(most[key] for key in adviser.personal):
            move.hold = Hold.PERSONAL
        elif move.acts:
            move.hold = _hold_on(attempt.remedy, state) or (Hold.TOO_DEAR if most[CREDITS] > purse else None)
        if attempt.medic and not attempt.medic.staff:
            move.occupies = frozenset([attempt.medic.id])
        return move

    def _is_for_a_life(self, state: State, least: float = DESPERATE) -> bool:
        """Whether the patient is in peril, or in a new danger, or is no better and has the `least` risk."""
        if state.dangers == self.start.dangers:
            is_grave = self._risk >= (GRAVE if state.time_left else least)
            return state.in_peril or (is_grave and state.burden >= self.start.burden)
        return bool(state.dangers)

    def may_borrow(self, state: State) -> bool:
        """The party goes into debt only for a life, and not for a prisoner's."""
        return self._is_for_a_life(state, GRAVE) and not state.scene.characters[self.case.who].prisoner

    def _restock(self, scene: Scene[Any]) -> None:
        """Put back what was spent, apart from their own share, so that states merge. The solver counts the rations."""
        start, adviser = self.start.scene, self.case.adviser
        restocked = [key for key in adviser.prices if key not in adviser.drawn_daily]
        left = {key: count for key, count in scene.head.stock.items() if key not in restocked}
        scene.head = replace(scene.head, stock=start.head.stock | left)
        for who, before in start.characters.items():
            if (now := scene.characters[who]) is not before:
                scene.characters[who] = replace(now, **{key: getattr(before, key) for key in restocked})

    def state_for(self, scene: Scratch[Any, Any], for_good: bool = False) -> State:
        """The state that stands for this scene, which is made from it if there is none yet."""
        for medic in self._medics:
            medic.catch_up(scene)
        state = self._state_of(scene, for_good)
        key = state.diagnosis, state.dead, state.particulars, round(2 * state.time_left / DAY)
        if key not in self._states:
            self._states[key] = self._completed(state)
        return self._states[key]

    def _state_of(self, scene: Scratch[Any, Any], for_good: bool = False) -> State:
        troubles = self.case.troubles(scene)
        dead = any(trouble.fatal and trouble.name not in self._survived for trouble in troubles)
        self.case.work += 1  # This takes about as long as a rehearsal.
        state = State(
            scene,
            diagnosis_of(troubles),
            burden=sum(trouble.burden for trouble in troubles if not trouble.passing),
            dangers=diagnosis_of(trouble for trouble in troubles if trouble.deadly),
            time_left=max((trouble.ends - scene.clock for trouble in troubles if trouble.ends), default=0),
            in_peril=scene.characters[self.case.who].in_peril,
            in_time=scene.clock <= self._deadline,
            dead=dead,
            is_final=dead or for_good or not troubles,
        )
        state.particulars = () if state.is_final else self._particulars(state)
        return state

    def _particulars(self, state: State) -> tuple[Hashable, ...]:
        """The game's particulars, and what is left of the patient's share or, if they have none, their course."""
        scene, share = state.scene, self._share
        own = self.case.adviser.particulars(scene, scene.characters[self.case.who])
        if not share:
            return *own, tuple(remedy.name for remedy in self.case.remedies(scene) if remedy.attempt is None)
        times = self._deadline, *share.booked.values(), *(medic.next_stage(scene) for medic in self._medics)
        hours = (roughly((time - scene.clock) / HOUR) if scene.clock <= time < math.inf else None for time in times)
        # While the patient may have a medic treated again, what the medic has had already counts too.
        sheets, adviser = (scene.characters[medic.case.who] for medic in self._medics), self.case.adviser
        medics = ((adviser.fitness(scene, one), state.is_urgent and adviser.particulars(scene, one)) for one in sheets)
        return *own, *hours, *medics, *(roughly(scene.head.stock[key]) for key in share.stock)

    def _completed(self, state: State) -> State:
        """Add what is too slow to find for every scene."""
        scene = state.scene
        if not state.is_final:
            state.owes_a_roll = not state.in_peril and bool(helpful_rolls(scene, scene.characters[self.case.who]))
        if self._share and not state.is_final:
            self.case.work += 1
            state.remedies = [self._share.queued(remedy, scene.clock) for remedy in self.case.remedies(scene)]
            state.easier_in = {r.name: r.easier_at - scene.clock for r in state.remedies if r.easier_at > scene.clock}
        return state
