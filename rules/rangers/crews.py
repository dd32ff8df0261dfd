"""The chances of the dying when help goes on, round after round, from everyone who can give it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, cycle, islice, repeat
from typing import NamedTuple

from rules.advice import rehearsal
from rules.engine import timeline
from rules.rangers import first_aid, medics
from rules.rangers.rescue import aiding
from rules.rangers.sheet import Ranger, RangersScene
from rules.values import odds
from rules.values.copies import replace
from rules.values.refusal import Refusal
from rules.values.steps import Steps, at_once

MOST_QUICK = 3
TRACE = 1e-8
UNSEEN = 1e-6
"""A way that is less likely than this changes no figure that is shown."""
Sheets = list[tuple[Ranger, float]]
"""What a patient could be like, each with its chance. What is missing from the whole is the chance of death."""


class Crew(NamedTuple):
    """Who helps the dying, and how."""

    quick: tuple[Ranger, ...] = ()
    """Each round each gives quick first aid, in this order, to the first patient who is still dying."""
    slow: Mapping[int, int] = {}
    """Each of these medics keeps up the slower first aid, on one patient."""


class Rescue(NamedTuple):
    sheets: Sheets
    freed: list[float]
    """The chance that the quick medics are done with this patient, as each of their turns or a round's end comes."""

    @property
    def lives(self) -> float:
        return min(sum(chance for _, chance in self.sheets), 1)


def narrowed(scene: RangersScene, patient: Ranger, helpers: Iterable[Ranger]) -> RangersScene:
    narrow = rehearsal.as_gm(scene)
    narrow.characters = {c.id: replace(c, care=None) for c in (*helpers, patient)}
    return narrow


def crew(scene: RangersScene, patients: list[Ranger], slow: Mapping[int, int]) -> Crew:
    """These on the slower first aid, and the best of the others whose quick aid can work."""

    def can_help(medic: Ranger) -> bool:
        free = [patient for patient in patients if not medics.hindrance(scene, medic, patient)]
        return bool(free and odds.success(first_aid.check_for(scene, free[0], medic, True, None)))

    others = sorted((c for c in scene.party() if c.id not in slow), key=lambda c: -c.healing)
    return Crew(tuple(islice(filter(can_help, others), MOST_QUICK)), slow)


def under_way(scene: RangersScene, patients: list[Ranger]) -> dict[int, int]:
    """The medics who are giving any of these the slower first aid, each with their patient."""
    return {medic.id: patient.id for patient in patients for medic in aiding(scene, patient)}


class _Rounds:
    """How one patient can stand, and where each turn takes them from there."""

    def __init__(self, scene: RangersScene, patient: Ranger, helping: Crew) -> None:
        self.who, self.slow = patient.id, [medic for medic, whom in helping.slow.items() if whom == patient.id]
        self.helped = bool(self.slow or helping.quick)
        helpers = [
            *(replace(medic, giving_aid=None) for medic in helping.quick),
            *map(scene.characters.__getitem__, self.slow),
        ]
        start = narrowed(scene, patient, helpers)
        self.start = self._standing(start)
        self._scenes, self._leads = {self.start: start}, dict[tuple[Hashable, int | None], dict[Hashable, float]]()

    def _standing(self, now: RangersScene) -> Hashable:
        sheet, slow = now.characters[self.who], [now.characters[medic] for medic in self.slow]
        saves = sheet.dying_state and (sheet.dying_state.successes, sheet.dying_state.rolled)
        waits = tuple((c.giving_aid and c.giving_aid.ends - now.clock, c.busy_until > now.clock) for c in slow)
        return sheet.hp, saves, (sheet.untreated, bool(sheet.aid_checks)) if self.helped else None, waits

    def sheet(self, standing: Hashable) -> Ranger:
        return self._scenes[standing].characters[self.who]

    def _play(self, medic: int | None, now: RangersScene) -> None:
        if medic is not None:
            with suppress(Refusal):
                first_aid.give(self.who, medic, quick=True).play(now)
            return
        for idle in (c for c in map(now.characters.__getitem__, self.slow) if is_idle(now, c)):
            first_aid.give(self.who, idle.id).play(now)
        at_once(timeline.run(now, now.clock + now.game.round_seconds))

    def after(self, standing: Hashable, medic: int | None) -> Steps[dict[Hashable, float]]:
        """After this medic's quick first aid or, with None, the round's end."""
        if (standing, medic) not in self._leads:
            ways = yield from rehearsal.branches(self._scenes[standing], partial(self._play, medic), self._standing)
            self._leads[standing, medic] = {self._standing(way.scene): float(way.chance) for way in ways}
            self._scenes = {self._standing(way.scene): way.scene for way in ways} | self._scenes
        return self._leads[standing, medic]


def is_idle(scene: RangersScene, medic: Ranger) -> bool:
    return not medic.giving_aid and medic.busy_until <= scene.clock


def _turns(scene: RangersScene, helping: Crew) -> Iterator[int | None]:
    """Each quick medic who has a turn, and then None for the round's end, for ever."""
    this_round = [medic.id for medic in helping.quick if medic.busy_until <= scene.clock]
    return chain(this_round, [None], cycle([*(medic.id for medic in helping.quick), None]))


def kept_up(scene: RangersScene, patient: Ranger, helping: Crew, free_by: Sequence[float] = (1,)) -> Steps[Rescue]:
    """Round after round, until the patient isn't dying. `free_by` is the `freed` of the patient before."""
    rounds, busy, freed, dropped = _Rounds(scene, patient, helping), 1.0, list[float](), False
    going: dict[tuple[Hashable, bool], float] = {(rounds.start, False): 1}
    for medic, free in zip(_turns(scene, helping), chain(free_by, repeat(1)), strict=False):
        arrives, busy = 1 - (1 - free) / busy if busy > 0 else 1, 1 - free
        going, before = defaultdict(float), going
        freed.append(0)
        for (standing, had_come), chance in before.items():
            for come, share in ((True, chance * (had_come or arrives)), (False, chance * (1 - (had_come or arrives)))):
                if not rounds.sheet(standing).dying or (medic and not come):
                    going[standing, come] += share
                    freed[-1] += share * come
                elif share > UNSEEN:
                    for after, part in (yield from rounds.after(standing, medic)).items():
                        going[after, come] += share * part
                else:
                    dropped |= share > 0
        yield
        if busy <= 0 and not any(chance and rounds.sheet(standing).dying for (standing, _), chance in going.items()):
            break
    # What was too unlikely to follow leaves a trace, since only the impossible is shown as 0%.
    whole = sum(going.values()) * (1 + TRACE * dropped)
    sheets = [(rounds.sheet(standing), chance / whole) for (standing, _), chance in going.items()]
    return Rescue([(sheet, chance) for sheet, chance in sheets if chance and not sheet.dead], freed)
