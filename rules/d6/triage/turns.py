"""A party too large to search whole is seen in turn.

Each patient gets the medpacs that are worth giving now, and then a share of what is left, with a plan of their own.
"""

from collections.abc import Iterator, Sequence

from rules.advice.search import Move, remembered
from rules.d6.core import fees
from rules.d6.sheet import Wound
from rules.d6.treatments import bacta
from rules.d6.triage.cases import FOR_EVER, WAIT, Case, Means, Medic, Queue, State, Ward
from rules.d6.triage.medics import ENDLESS, less
from rules.d6.triage.ward import Choice, Wards
from rules.values.gametime import DAY

MOST_KEPT = 3
"""The medpacs that a patient can have in their turn, and put by. The merely wounded have one fewer put by."""


class Turns:
    """Later days count only on those who were well at the start, and on the `chief` if they are
    well after their turn.
    """

    def __init__(self, wards: Wards, start: Ward, chief: int) -> None:
        self.wards, self.chief = wards, chief
        self.regulars = {chief, *(medic.who for medic in start.medics)}
        self.staff = {medic.who for medic in start.medics if wards.tables.sheets[medic.who].staff}
        self.can_pay = self.staff and (start.means.purse is None or start.means.purse >= fees.MEDPAC * len(start.cases))
        """With a hospital to fall back on, each patient's own plan can see to today's medpacs too."""
        self.bookings = _bookings(start)

    def moves(self, queue: Queue) -> Iterator[Choice]:
        wards, ward = self.wards, queue.ward
        case, found = ward.cases[0], wards.tables.period(ward.cases[0])
        rolls_first = found and found.due <= ward.time and wards.tables.roll(case).makes_itself
        if not rolls_first and len(case.uses) < MOST_KEPT and (case.who == self.chief or not self.can_pay):
            yield from wards.medpacs(ward, case, self._go_on, by_the_best=True)
        medics, until = ward.medics, min(ward.time + DAY, found.due if found else FOR_EVER)
        if (
            case.who == self.chief
            and case.wound.rank < Wound.INCAPACITATED.rank
            and case.busy_until <= ward.time < until
        ):
            # They see to the others until tomorrow, or their own roll, before any more is done for them.
            working = Medic(case.who, case.wound, until=until - 1)
            medics = wards.medics.useful((*medics, working), ward.means)
            case = case._replace(busy_until=until) if working in medics else case
        for share, left in self._shares(ward, case):
            own = self._own_plans(Ward(ward.time, (case,), ward.medics, share))
            yield Move(WAIT, 0, [(1, [*own, *self._go_on(Ward(ward.time, ward.cases[1:], medics, left))])])

    @remembered
    def _go_on(self, ward: Ward) -> Sequence[State]:
        endings, ward = self.wards.discharged(ward)
        # More than the rest could use is all the same.
        enough = 2 * MOST_KEPT * len(ward.cases) - sum(len(case.uses) for case in ward.cases[:1])
        packs = tuple((holder, min(count, max(enough, MOST_KEPT))) for holder, count in ward.means.packs)
        ward = ward._replace(means=ward.means._replace(packs=packs))
        return [*endings, Queue(ward)] if ward.cases else endings

    @remembered
    def _own_plans(self, ward: Ward) -> Sequence[State]:
        medics = tuple(medic for medic in ward.medics if medic.who in self.regulars)
        return self.wards.parts(ward._replace(medics=medics))

    def _shares(self, ward: Ward, case: Case) -> Iterator[tuple[Means, Means]]:
        """What could be put by for this patient, and what that leaves. The least comes first."""
        means = ward.means
        bare = self.bookings[case.who]._replace(purse=None if means.purse is None else 0)
        yield bare, means
        helpers = [*(medic.who for medic in ward.medics if medic.who in self.regulars), case.who]
        supplies = (self.wards.medics.supply(who, means) for who in helpers)
        if (holder := next((supply for supply in supplies if supply not in (None, ENDLESS)), None)) is not None:
            for count in range(1, min(dict(means.packs)[holder], MOST_KEPT - (case.wound is Wound.WOUNDED)) + 1):
                yield bare._replace(packs=((holder, count),)), less(means, holder, count)
        if means.purse is not None:
            # Where the party's own medpacs never run out, the hospital's are only a last resort.
            endless = not self.wards.medics.endless.isdisjoint(set(helpers) - self.staff)
            for credits in (fees.MEDPAC * count for count in range(1, 2 if endless else MOST_KEPT + 2)):
                if credits <= means.purse:
                    yield bare._replace(purse=credits), means._replace(purse=means.purse - credits)


def _bookings(start: Ward) -> dict[int, Means]:
    """Each patient's time at a tank, if there are too few: as long as their stay could be, the shortest first."""
    if not start.means.tanks:
        return {case.who: Means(tanks=start.means.tanks) for case in start.cases}
    free, booked = [max(time, start.time) for time in start.means.tanks], {}
    for case in sorted(start.cases, key=_longest_stay):
        begins = min(free)
        ends = free[free.index(begins)] = begins + _longest_stay(case)
        booked[case.who] = Means(tanks=(begins,), tanks_until=ends) if ends > begins else Means()
    return booked


def _longest_stay(case: Case) -> int:
    """With time for a second try."""
    time = bacta.TIME.get(case.wound)
    return time.longest + bacta.RETRY_AFTER if time else 0
