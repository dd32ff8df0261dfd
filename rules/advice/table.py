"""One patient's table of transitions, worked out from the rules on demand.

A state is a real scene, and stands for every scene in which the patient is alike and the medics are as fit.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from rules.advice import costs, waiting
from rules.advice.adviser import Remedy, Trouble, Use, roughly
from rules.advice.case import Attempt, Case, Gist, gist_of
from rules.advice.rehearsal import Scratch
from rules.advice.waiting import Ending
from rules.common.rest import owed_rolls
from rules.common.stock import CREDITS
from rules.engine.scene import Scene
from rules.engine.state import Character
from rules.values.copies import replace
from rules.values.gametime import DAY
from rules.values.refusal import Refusal

T = TypeVar("T")

WORTH_TRYING, WORTH_TRYING_FOR_A_LIFE, SURE_ENOUGH, WORTH_AN_AID = 0.05, 0.01, 0.95, 0.15
SAMPLES_AT_THE_START, SAMPLES = 5, 2
WAIT = Remedy("Wait", use=Use.COURSE)


@dataclass(eq=False)
class State:
    scene: Scratch[Any, Any]
    gist: Gist
    medics: Hashable
    """How fit they are, or None if that is as at the start."""
    burden: float
    in_peril: bool
    dangers: Gist
    """The troubles that can kill."""
    time_left: int
    """Until the last of those runs its course, if one does."""
    dead: bool = False
    ends: bool = False
    """They are well, dead, or as well as they will get."""
    remedies: list[Remedy] = field(default_factory=list)
    hindered: frozenset[str] = frozenset()
    """The remedies that will be easier later, as after a failure."""
    particulars: tuple[Hashable, ...] = ()
    owes_a_roll: bool = False

    @property
    def kind(self) -> Hashable:
        """Only states of one kind are alike enough to borrow each other's moves."""
        return self.gist, self.owes_a_roll


class Way(NamedTuple, Generic[T]):
    chance: float
    seconds: int
    to: T
    scene: Scratch[Any, Any]
    """Exactly as it turned out. The state's may be another that is like it."""
    worked: bool = True


@dataclass(eq=False)
class Move(Generic[T]):
    attempt: Attempt
    ways: list[Way[T]]
    cost: float
    """Of the time that it takes and of what it uses, on average."""
    spent: Counter[str]
    """The most that it uses."""
    rations: int
    waits: bool
    planned: bool
    is_free: bool = False
    """It's a treatment that can do no harm, and uses up nothing but doses."""
    fights_danger: bool = False
    """If it works, it ends or changes something that can kill."""
    takes: frozenset[int] = frozenset()
    """The medic whose turn it uses, unless they are staff."""


class Table:
    def __init__(self, case: Case, scene: Scene[Any], allowance: Mapping[str, int], tended: bool = True) -> None:
        """The `allowance` is the patient's part of the stock that is dealt out beforehand, such as doses.

        If they aren't `tended`, nothing more is ever done for them.
        """
        self.case, self._allowance, self._tended = case, allowance, tended
        self._held = costs.holdings(scene, case.adviser)
        self._survived = {trouble.name for trouble in case.troubles(scene) if trouble.fatal}
        self._states: dict[Hashable, State] = {}
        self._waits: dict[Hashable, Move[State]] = {}
        self._tries: dict[Hashable, list[Move[State]] | None] = {}
        self._changed: dict[Hashable, State] = {}
        start = Scratch(scene)
        start.head = replace(scene.head, stock={**scene.head.stock, **allowance})
        self.start = self._state(start, case.troubles(scene), None)
        """It stands for no other scene, so that its odds and dates are exact."""
        self.start.particulars = self._particulars(start)

    def moves(self, state: State, busy: Set[int], within: float) -> Iterator[Move[State]]:
        """The first is to wait as they are. No wait is longer than `within`, and the `busy` medics are passed over."""
        clock = state.scene.clock
        if state.time_left:
            within = min(within, DAY)
        easier = min((one.easier_at - clock for one in state.remedies if one.easier_at > clock), default=math.inf)
        as_they_are = Attempt(next((remedy for remedy in state.remedies if remedy.attempt is None), WAIT))
        yield (longest := self._wait(state, as_they_are, min(within, easier) if state.dangers else within))
        if any(way.seconds > easier for way in longest.ways) and not state.in_peril:
            yield self._wait(state, as_they_are, easier)
        for remedy in state.remedies:
            # While a danger runs its course the waits are short, and a course would make no difference to them.
            of_use = remedy.planned and not remedy.only_now and not (remedy.use is Use.COURSE and state.time_left)
            if remedy.attempt and remedy.use is not Use.AID and (of_use or state is self.start):
                yield from self._by_best_medics(state, remedy, busy, within)

    def _by_best_medics(self, state: State, remedy: Remedy, busy: Set[int], within: float) -> Iterator[Move[State]]:
        """By the party's best and by the staff's, who charge."""
        found = set()
        for medic in self.case.ranked(state.scene, remedy):
            staff = bool(medic and medic.staff)
            if staff in found or (medic and medic.id in busy):
                continue
            if (
                key := (state, remedy.name, medic and medic.id, remedy.use is Use.COURSE and within)
            ) not in self._tries:
                self._tries[key] = None
                with suppress(Refusal):
                    self._tries[key] = list(self._tried(state, remedy, medic, within))
            if (moves := self._tries[key]) is not None:
                found.add(staff)
                yield from moves

    def _tried(self, state: State, remedy: Remedy, medic: Character | None, within: float) -> Iterator[Move[State]]:
        """If its chance is worth taking: by itself, and with each aid that helps. It raises a refusal."""
        case, scene, is_start = self.case, state.scene, state is self.start
        tries = [plain := case.attempt(scene, remedy, medic.id if medic else None)]
        aids = [aid for aid in state.remedies if aid.use is Use.AID and (is_start or not aid.only_now)]
        for aid in aids if remedy.use is Use.TREATMENT and plain.chance < SURE_ENOUGH else ():
            if medic and (state.dangers or aid.price < state.burden):
                with suppress(Refusal):
                    tries.append(case.attempt(scene, remedy, medic.id, aid))
        tries = [attempt for attempt in tries if attempt is plain or attempt.chance > plain.chance]
        if not is_start:  # Further on, one of them is enough to plan by.
            best = max(tries, key=lambda attempt: attempt.chance)
            tries = [best if state.dangers or best.chance - plain.chance >= WORTH_AN_AID else plain]
        for attempt in tries:
            if attempt.chance < (WORTH_TRYING_FOR_A_LIFE if state.dangers else WORTH_TRYING):
                continue
            yield self._wait(state, attempt, within) if remedy.use is Use.COURSE else self._treat(state, attempt)

    def _treat(self, state: State, attempt: Attempt) -> Move[State]:
        """It isn't planned if it changes nothing that counts, or if the patient is in peril of something else."""
        found = self.case.branches(state.scene, attempt.play, attempt.remedy.name, attempt.rehearsed)
        move = self._move(state, attempt, [Ending(*branch) for branch in found], costs.A_STEP, waits=False)
        move.fights_danger = any(way.worked and set(state.dangers) - set(way.to.gist) for way in move.ways)
        changes = any((way.to.kind, way.to.particulars) != (state.kind, state.particulars) for way in move.ways)
        move.planned = move.planned and (move.fights_danger if state.in_peril else changes)
        is_paid = any(move.spent[key] for key in (*self.case.adviser.prices, CREDITS))
        move.is_free = not (is_paid or any(way.to.dead or way.to.burden > state.burden for way in move.ways))
        if attempt.medic and not attempt.medic.staff:
            move.takes = frozenset([attempt.medic.id])
        return move

    def _wait(self, state: State, course: Attempt, within: float) -> Move[State]:
        if (key := (state, course.title, bool(course.actions), state.in_peril or within)) not in self._waits:
            if state.in_peril:
                endings, bother = waiting.a_round(self.case, state.scene), float(costs.A_ROUND_IN_PERIL)
            else:
                samples = SAMPLES_AT_THE_START if state is self.start else SAMPLES
                endings = waiting.until_a_change(self.case, state.scene, course, state.scene.clock + within, samples)
                bother = costs.A_NEW_COURSE if course.actions else costs.A_STEP
            self._waits[key] = self._move(state, course, endings, bother, waits=True)
        return self._waits[key]

    def _move(
        self, state: State, attempt: Attempt, endings: Iterable[Ending], bother: float, waits: bool
    ) -> Move[State]:
        adviser, weight = self.case.adviser, self.case.weight
        cost = weight * bother + sum(one.price for one in (attempt.remedy, attempt.aid) if one)
        ways, most, before = [], Counter[str](), costs.holdings(state.scene, adviser)
        for chance, scene, suffered, for_good in endings:
            cost += chance * suffered * weight
            if spent := before - costs.holdings(scene, adviser):
                most |= spent
                cost += chance * costs.of_spending(spent, self._held, adviser)
                self._restock(scene)
            worked = all(made.succeeded for made in scene.rolls if made.check.target)
            after = self.state_for(scene, state.medics, for_good)
            ways.append(Way(chance, scene.clock - state.scene.clock, after, scene, worked))
        return Move(attempt, ways, cost, most, most[adviser.rationed or ""], waits, attempt.remedy.planned)

    def _restock(self, scene: Scene[Any]) -> None:
        """Only what is left of the allowance is part of a state. For the rest, the solver keeps the count."""
        start, left = self.start.scene, {key: scene.head.stock[key] for key in self._allowance}
        scene.head = replace(scene.head, stock=start.head.stock | left)
        for who, before in start.characters.items():
            if (now := scene.characters[who]) is not before:
                scene.characters[who] = replace(now, **{key: getattr(before, key) for key in self.case.adviser.prices})

    def with_medics(self, state: State, sheets: Mapping[int, Character], fitness: Hashable) -> State:
        """The same patient, once some of the medics have changed to these sheets."""
        if (state, fitness) not in self._changed:
            scene = Scratch(state.scene)
            scene.characters |= sheets
            self._changed[state, fitness] = self.state_for(scene, fitness)
        return self._changed[state, fitness]

    def state_for(self, scene: Scratch[Any, Any], medics: Hashable = None, for_good: bool = False) -> State:
        case, troubles = self.case, self.case.troubles(scene)
        case.work += 1  # This takes about as long as a rehearsal.
        dead = any(trouble.fatal and trouble.name not in self._survived for trouble in troubles)
        ends = dead or for_good or not troubles
        particulars = () if ends else self._particulars(scene)
        half_days = tuple(round(2 * (trouble.ends - scene.clock) / DAY) for trouble in troubles if trouble.ends)
        left = () if ends else tuple(roughly(scene.head.stock[name]) for name in self._allowance)
        if (key := (gist_of(troubles), dead, medics, particulars, half_days, left)) not in self._states:
            self._states[key] = self._state(scene, troubles, medics, dead, ends)
            self._states[key].particulars = particulars
        return self._states[key]

    def _particulars(self, scene: Scene[Any]) -> tuple[Hashable, ...]:
        """The game's, and then what they have any allowance of or, with no tending, the course that they are on."""
        own = self.case.adviser.particulars(scene, scene.characters[self.case.who])
        if self._tended:
            return *own, *(scene.head.stock[name] > 0 for name in self._allowance)
        return *own, tuple(remedy.name for remedy in self.case.remedies(scene) if remedy.attempt is None)

    def _state(
        self,
        scene: Scratch[Any, Any],
        troubles: list[Trouble],
        medics: Hashable,
        dead: bool = False,
        ends: bool = False,
    ) -> State:
        burden, in_peril = sum(trouble.burden for trouble in troubles), scene.characters[self.case.who].in_peril
        dangers = gist_of(trouble for trouble in troubles if trouble.deadly)
        time_left = max((trouble.ends - scene.clock for trouble in troubles if trouble.ends), default=0)
        state = State(scene, gist_of(troubles), medics, burden, in_peril, dangers, time_left, dead, ends)
        state.owes_a_roll = not (ends or in_peril) and bool(owed_rolls(scene, scene.characters[self.case.who]))
        if self._tended and not ends:
            self.case.work += 1
            state.remedies = self.case.remedies(scene)
            state.hindered = frozenset(remedy.name for remedy in state.remedies if remedy.easier_at > scene.clock)
        return state
