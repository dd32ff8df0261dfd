"""The choices that the search has in a ward, and where each leads."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from rules.advice.options import HOPELESS_HARM
from rules.advice.search import SAME, Move, remembered
from rules.advice.triage import DEATH_COSTS, Horizon
from rules.d6.core import fees
from rules.d6.sheet import D6Scene, Wound
from rules.d6.triage.cases import FOR_EVER, WAIT, Case, Deed, Do, Ending, Means, Medic, Queue, State, Ward
from rules.d6.triage.medics import ENDLESS, Medics, less
from rules.d6.triage.tables import UNSEEN, Attempt, Result, Tables
from rules.engine.state import Pace
from rules.values.gametime import DAY

FEWEST_DAYS, MOST_DAYS = 3, 14
"""Treatments are planned up to the deadline, but for at least and at most this long."""
TANK_TRIES = 3
FREELY_TRIED, WORTH_TRYING = 3, 0.01
"""After this many medpacs in a day another needs this chance, as a tank always does."""
WORTH_OPERATING = 0.25
"""The chance that surgery needs, where the patient could do without it."""
A_MEDPAC_COSTS = 3 * SAME
"""So little that it only breaks ties. Credits count at a hospital's price for one."""

Choice = Move[State, Deed]
Parts = Callable[[Ward], Sequence[State]]


class Wards:
    """With `choosing` off there is only rest, at the normal pace."""

    def __init__(self, scene: D6Scene, tables: Tables, horizon: Horizon, choosing: bool = True) -> None:
        self.tables, self.medics, self.choosing, self.deadline = tables, Medics(scene), choosing, horizon.deadline
        days = min(max(horizon.deadline - horizon.start, FEWEST_DAYS * DAY), MOST_DAYS * DAY)
        self.closes = horizon.start + days if choosing else -1
        daily = {*range(horizon.start, self.closes + 1, DAY), horizon.deadline}
        self.rounds = sorted(time for time in daily if time <= self.closes)
        """The moments at which medpacs and surgery are considered. A tank is filled whenever it's free."""

    def worth(self, ending: State) -> float:
        assert isinstance(ending, Ending)
        return ending.well - DEATH_COSTS * (ending.dies + ending.misses_hour)

    def ceiling(self, state: State) -> float:
        if isinstance(state, Ending):
            return 0
        ward = state.ward if isinstance(state, Queue) else state
        return len(ward.cases) * (ward.time <= self.deadline) - SAME

    def moves(self, ward: Ward) -> Iterator[Choice]:
        """Acting comes before waiting, so that it wins a tie."""
        time, tables = ward.time, self.tables
        due = [(found.due, case) for case in ward.cases if (found := tables.period(case))]
        owed = [case for when, case in due if when <= time]
        if automatic := [case for case in owed if tables.roll(case).makes_itself]:
            yield self._roll(ward, automatic[0])
            return
        for case in ward.cases:
            yield from self._treatments(ward, case)
        for case in owed:
            yield self._roll(ward, case)
            yield from self._take_it_easy(ward, case)
        if owed:
            return
        stop = self._next_stop(ward, min((when for when, _ in due), default=FOR_EVER))
        yield self._wait(ward, stop if stop < FOR_EVER else self.closes + 1)
        for when, case in due:
            if when == stop and tables.roll(case).makes_itself:
                yield from self._take_it_easy(ward, case)

    def _hands(self, ward: Ward, case: Case) -> list[tuple[int, Wound]]:
        """Who could treat this patient now."""
        time = ward.time
        if time > self.closes or case.busy_until > time:
            return []
        patients = [(other.who, other.wound) for other in ward.cases if other.busy_until <= time]
        return [(medic.who, medic.wound) for medic in ward.medics if medic.since <= time <= medic.until] + patients

    def _treatments(self, ward: Ward, case: Case) -> Iterator[Choice]:
        time, tanks = ward.time, ward.means.tanks
        trained = [hand for hand in self._hands(ward, case) if hand[0] in self.medics.trained]
        a_tank_is_free = tanks is None or (tanks and tanks[0] <= time)
        soaks = trained and a_tank_is_free and case.no_tank_until <= time and case.tank_tries < TANK_TRIES
        bacta = self._by_the_best(Do.BACTA, ward, case, trained, self.parts) if soaks else ()
        both = chain(bacta, self.medpacs(ward, case, self.parts))
        # The first wins a tie. Where medpacs cost nothing, that should be whichever is surer.
        yield from both if ward.means.packs else sorted(both, key=lambda choice: -choice.deed.works)
        if trained and time in self.rounds:
            yield from self._by_the_best(Do.SURGERY, ward, case, trained, self.parts)

    def medpacs(self, ward: Ward, case: Case, parts: Parts, by_the_best: bool = False) -> Iterator[Choice]:
        """One for each supply that it could come from, or else only the party's best and the hospital's."""
        groups: dict[tuple[int, bool], list[tuple[int, Wound]]] = {}
        for hand in self._hands(ward, case) if ward.time in self.rounds and case.no_medpac_until <= ward.time else ():
            if (supply := self.medics.supply(hand[0], ward.means)) is not None:
                groups.setdefault((0 if by_the_best else supply, self.tables.sheets[hand[0]].staff), []).append(hand)
        for group in groups.values():
            yield from self._by_the_best(Do.MEDPAC, ward, case, group, parts)

    def _by_the_best(
        self, do: Do, ward: Ward, case: Case, hands: list[tuple[int, Wound]], parts: Parts
    ) -> Iterator[Choice]:
        best: tuple[Attempt, int] | None = None
        for who, wound in hands:
            attempt = self.tables.attempt(do, case, who, wound, ward.time)
            if attempt and attempt.works > (best[0].works if best else -1):
                best = attempt, who
        if not best or best[0].works < _least_chance(do, case):
            return
        (attempt, medic), means = best, ward.means
        supply = self.medics.supply(medic, means) if do is Do.MEDPAC else None
        packs = supply is not None and supply != ENDLESS
        means = less(means, supply) if supply is not None and packs else means
        recoveries, last, most, credits = self._recoveries(do, case.who, attempt, ward.time, len(ward.cases) == 1)
        if (means.purse is not None and most > max(means.purse, 0)) or (do is Do.BACTA and last > means.tanks_until):
            return
        ways = []
        for chance, result, ends, bill in recoveries:
            after = _treated(do, case, result, ward.time, ends)
            left = means._replace(purse=means.purse - bill) if bill and means.purse is not None else means
            if do is Do.BACTA and left.tanks and after.busy_until > ward.time:
                left = left._replace(tanks=tuple(sorted([*left.tanks[1:], after.busy_until])))
            ways.append((chance, parts(_with(ward, left, after))))
        deed = Deed(do, case.who, medic, attempt.works, packs, credits)
        yield Move(deed, A_MEDPAC_COSTS * (packs + credits / fees.MEDPAC), ways)

    @remembered
    def _recoveries(
        self, do: Do, who: int, attempt: Attempt, time: int, alone: bool
    ) -> tuple[list[tuple[float, Result, int, int]], int, int, float]:
        """Each way with its end and its bill. Then the latest end, the largest bill, and the average one."""
        ways = [(chance, result, *self.tables.recovers(do, who, time, result)) for chance, result in attempt.ways]
        last, most = max(ends for _, _, ends, _ in ways), max(bill for _, _, _, bill in ways)
        credits = sum(chance * bill for chance, _, _, bill in ways)
        if alone and not self.tables.sheets[who].needs_surgery:
            # With nobody waiting for the medic, the tank or the purse, all that matters is whether it ends in time.
            merged: dict[tuple[Result, int, int], float] = defaultdict(float)
            for chance, result, ends, bill in ways:
                in_time = result._replace(recovers_in=0), self.deadline + (ends > self.deadline), 0
                merged[(result, ends, bill) if result.recovers_in is None else in_time] += chance
            ways = [(chance, *way) for way, chance in merged.items()]
        return ways, last, most, credits

    def _roll(self, ward: Ward, case: Case) -> Choice:
        found = self.tables.period(case)
        assert found
        ways = [
            (chance, self.parts(_with(ward, ward.means, _at_level(case, wound, found.due))))
            for chance, wound in self.tables.roll(case).ways
        ]
        return Move(Deed(Do.ROLL, case.who), 0, ways)

    def _take_it_easy(self, ward: Ward, case: Case) -> Iterator[Choice]:
        slower = self.choosing and not case.easy and self.tables.period(case, easy=True)
        if slower and slower.pace is Pace.EASY and slower != self.tables.period(case):
            yield Move(
                Deed(Do.TAKE_IT_EASY, case.who), 0, [(1, self.parts(_with(ward, ward.means, case._replace(easy=True))))]
            )

    def _next_stop(self, ward: Ward, next_roll: int) -> int:
        time, means, stops = ward.time, ward.means, [next_roll]
        if ward.medics or means.packs or any(self._could_treat(case, means) for case in ward.cases):
            # What could be done on a day when nothing has changed could have been done as well the day before.
            changing = [case.uses or case.no_medpac_until or case.busy_until for case in ward.cases]
            if (
                time not in self.rounds
                or time < self.tables.steady_from
                or any(changing + [m.since for m in ward.medics])
            ):
                stops += self.rounds[bisect_right(self.rounds, time) :][:1]
            if means.tanks != ():
                stops += [*(means.tanks or ()), *(medic.since for medic in ward.medics)]
                stops += [max(case.no_tank_until, case.busy_until) for case in ward.cases]
        return min(stop for stop in stops if stop > time)

    def _could_treat(self, case: Case, means: Means) -> bool:
        return case.who in self.medics.trained or self.medics.supply(case.who, means) is not None

    def _wait(self, ward: Ward, until: int) -> Choice:
        missed = [Ending(case.who, misses_hour=True) for case in ward.cases if case.hour]
        medics = tuple(m._replace(since=0) if 0 < m.since <= until else m for m in ward.medics if m.until >= until)
        means = ward.means
        if means.tanks:
            tanks = tuple(free * (free > until) for free in means.tanks if until < means.tanks_until)
            means = means._replace(tanks=tanks, tanks_until=means.tanks_until if tanks else FOR_EVER)
        cases = tuple(self._aged(case, until) for case in ward.cases)
        return Move(WAIT, 0, [(1, [*missed, *self.parts(Ward(until, cases, medics, means))])])

    def parts(self, ward: Ward) -> Sequence[State]:
        """The ward, less those whose ending is known, and in separate wards if the rest have nothing to share."""
        endings, ward = self.discharged(ward)
        time, cases, medics, means = ward
        if time > self.closes or not (medics or any(self._could_treat(case, means) for case in cases)):
            return [*endings, *(self._resting(time, case) for case in cases)]
        if len(cases) > 1 and not self._is_shared(ward):
            return [*endings, *(Ward(time, (case,), medics, means) for case in cases)]
        return [*endings, ward] if cases else endings

    def discharged(self, ward: Ward) -> tuple[list[State], Ward]:
        endings, cases, medics = list[State](), [], ward.medics
        for case in ward.cases:
            if case.wound is Wound.DEAD:
                endings.append(Ending(case.who, dies=1))
            elif case.wound is Wound.HEALTHY and not case.needs_surgery:
                endings.append(Ending(case.who, well=max(ward.time, case.busy_until) <= self.deadline))
                medics += (Medic(case.who, since=case.busy_until * (case.busy_until > ward.time)),)
            else:
                cases.append(case)
        return endings, Ward(ward.time, tuple(cases), self.medics.useful(medics, ward.means), ward.means)

    def _is_shared(self, ward: Ward) -> bool:
        means = ward.means
        if means.packs or means.tanks or means.purse is not None:
            return True
        return any(
            self._could_treat(case, means)
            and not any(self.medics.outdoes(medic, Medic(case.who), means) for medic in ward.medics)
            for case in ward.cases
        )

    @remembered
    def _resting(self, time: int, case: Case) -> State:
        """Someone whom nobody will treat. Past the deadline, all that matters is whether they live."""
        found = self.tables.period(case)
        if found and max(time, found.due) <= self.deadline:
            rest = Case(case.who, case.wound, case.since, case.easy, needs_surgery=case.needs_surgery, hour=case.hour)
            return Ward(time, (rest,))
        return Ending(case.who, 0, self.tables.death_by_rest(case, easy=self.choosing), case.hour)

    @remembered
    def _aged(self, case: Case, time: int) -> Case:
        """Without what has run out or can't matter any more, so that cases that are alike are equal."""
        found, end = self.tables.period(case), max(self.closes, self.deadline)
        too_late = (
            found and found.due > end and self.tables.period(case, easy=True) != found and found.pace is Pace.NORMAL
        )
        return case._replace(
            since=end if too_late else case.since,
            uses=tuple(ends for ends in case.uses if ends > time),
            no_medpac_until=case.no_medpac_until * (case.no_medpac_until > time),
            no_tank_until=case.no_tank_until * (case.no_tank_until > time),
            tank_tries=case.tank_tries * (case.no_tank_until >= time),
            busy_until=case.busy_until * (case.busy_until > time),
            hour=False,
        )


def _least_chance(do: Do, case: Case) -> float:
    if do is Do.MEDPAC and len(case.uses) < FREELY_TRIED:
        return 0 if case.hour else UNSEEN  # One that heals nothing can still be enough for the hour.
    if do is Do.SURGERY:
        return float(1 - HOPELESS_HARM) if case.needs_surgery else WORTH_OPERATING
    return WORTH_TRYING


def _with(ward: Ward, means: Means, case: Case) -> Ward:
    return Ward(
        ward.time, tuple([case if other.who == case.who else other for other in ward.cases]), ward.medics, means
    )


def _at_level(case: Case, wound: Wound, since: int) -> Case:
    return case._replace(wound=wound, since=since, easy=False, hour=case.hour and wound is case.wound)


def _treated(do: Do, case: Case, result: Result, time: int, recovers: int) -> Case:
    if result.recovers_in is not None:
        held = case.needs_surgery and do is not Do.SURGERY
        return Case(
            case.who, Wound.WOUNDED if held else Wound.HEALTHY, recovers, busy_until=recovers, needs_surgery=held
        )
    if result.wound is not case.wound:
        case = _at_level(case, result.wound, time)
    if do is Do.MEDPAC:
        barred = time + result.bars_medpacs if result.bars_medpacs else 0
        return case._replace(uses=(*case.uses, time + DAY), no_medpac_until=barred, hour=result.hour)
    if do is Do.BACTA:
        return case._replace(no_tank_until=time + result.bars_tank, tank_tries=case.tank_tries + 1)
    return case
