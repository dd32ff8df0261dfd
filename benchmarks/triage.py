"""What a triage costs, and what it gains over treating the worst hurt first with the best medic."""

from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from itertools import pairwise
from random import Random
from statistics import mean
from time import thread_time
from typing import Any

from benchmarks.figures import Figure, ms
from benchmarks.meter import MOST_HOLD
from rules import play, triage
from rules.advice import rehearsal
from rules.advice.triage import DEATH_COSTS, Triage
from rules.common import campaigns, clock, places, sheets, stock
from rules.d6.core import wounds
from rules.d6.rest import natural_healing
from rules.d6.sheet import Wound
from rules.d6.treatments import medpac
from rules.engine.actions import Action
from rules.engine.scene import Scene
from rules.engine.state import Actor, PlaceKind
from rules.games import GAMES, stage
from rules.rangers import hit_points
from rules.values import odds
from rules.values.refusal import Refusal
from rules.values.steps import at_once

SEEDS, RUNS, WITHIN = 10, 60, "9 days"
LEVELS = [Wound.WOUNDED] * 3 + [Wound.WOUNDED_TWICE] * 2 + [Wound.INCAPACITATED] * 2 + [Wound.MORTALLY_WOUNDED]


def _played(rules: str, seed: int, actions: Iterator[Action]) -> Scene[Any]:
    scene = stage(campaigns.new(GAMES[rules], "Benchmark", 1), Random(seed), Actor(1))
    scene.consent.settled = True
    for action in actions:
        at_once(play.perform(scene, action))
    return scene


def d6_party(seed: int, patients: int, medpacs: int | None, place: PlaceKind, dying: int = 0) -> Scene[Any]:
    """Everyone is hurt. The first is the medic, and in every other party has (A) medicine."""
    random = Random(seed)

    def actions() -> Iterator[Action]:
        for number in range(patients):
            strength, aid = f"{random.randint(2, 3)}D+{random.randint(0, 2)}", random.randint(2, 4) + 2 * (number == 0)
            trained = {"medicine": "2D"} if number == 0 and seed % 2 else {}
            yield sheets.create("d6", f"P{number}", {"strength": strength, "first_aid": f"{aid}D", **trained}, 1)
            falls = 0 < number <= dying
            level = Wound.MORTALLY_WOUNDED if falls else random.choice(LEVELS if number else LEVELS[:5])
            yield wounds.set_wound(f"P{number}", level, falls, None, None)
        yield places.go(place)
        yield stock.set_stock({"medpacs": medpacs, "credits": 2000})

    return _played("d6", seed, actions())


def rangers_party(seed: int, patients: int, place: PlaceKind, dying: int = 0) -> Scene[Any]:
    random = Random(seed)

    def actions() -> Iterator[Action]:
        for number in range(patients):
            figures = {"level": 4, "constitution": random.randint(10, 16), "max_hp": 40, "healing": 8 - number % 8}
            yield sheets.create("rangers", f"P{number}", figures, 1)
            yield hit_points.set_hp(f"P{number}", -3 if 0 < number <= dying else random.randint(1, 25), False)
        yield places.go(place)
        yield stock.set_stock({"supplies": 10})

    return _played("rangers", seed, actions())


def timed(scene: Scene[Any], within: str) -> tuple[Triage, float, float]:
    """The plan, its CPU time, and that of its longest step."""
    steps, laps = triage.plan(scene, triage.horizon_of(scene, within)), [thread_time()]
    while True:
        try:
            next(steps)
        except StopIteration as end:
            laps.append(thread_time())
            return end.value, laps[-1] - laps[0], max(b - a for a, b in pairwise(laps))
        laps.append(thread_time())


def _worst_first(start: Scene[Any], dice: Random) -> float:
    """Each day, the best medic gives one medpac to each patient, the worst first. What is left is rest at its best."""
    scene = stage(start.campaign, dice, Actor(1))
    scene.consent.settled, days = True, int(WITHIN.split()[0])
    for day in range(days + 1):
        for patient in sorted(scene.party(), key=lambda c: -c.wound.rank):
            with suppress(Refusal):
                at_once(play.perform(scene, natural_healing.roll(patient.id)))
            able = []
            for medic in scene.party():
                with suppress(Refusal):
                    check = rehearsal.played(scene, medpac.use(patient.id, medic.id).play).rolls[0].check
                    able.append((odds.success(check), medic.id))
            if able:
                at_once(play.perform(scene, medpac.use(patient.id, max(able)[1])))
        if day < days:
            at_once(play.perform(scene, clock.advance("1 day")))
    well = sum(c.wound is Wound.HEALTHY for c in scene.party())
    return well + timed(scene, "0 seconds")[0].worth - DEATH_COSTS * sum(c.dead for c in scene.party())


async def measure() -> AsyncIterator[Figure]:
    seeds, holds = range(SEEDS), list[float]()

    def slowest(name: str, scenes: list[Scene[Any]], within: str, most: float = 0) -> Figure:
        runs = [timed(scene, within) for scene in scenes]
        holds.extend(hold for _, _, hold in runs)
        times = [time for _, time, _ in runs]
        result = f"{max(times):.2f} s, and {mean(times):.2f} s on average"
        target = (f"{most:g} s", max(times) < most) if most else ("", True)
        return Figure(f"`/triage`, CPU for the slowest of {len(runs)}: {name}", result, *target)

    for place in PlaceKind:
        parties = [d6_party(seed, 6, 10, place) for seed in seeds]
        yield slowest(f"six patients and ten medpacs, {places.WHERE[place]}", parties, WITHIN, 1)
    parties = [d6_party(seed, 3, 3, place) for seed in seeds for place in PlaceKind]
    yield slowest("three patients and three medpacs, which are searched whole", parties, WITHIN)
    parties = [rangers_party(seed, 6, place) for seed in seeds[:3] for place in PlaceKind]
    yield slowest("six rangers and ten sets of supplies", parties, WITHIN, 1)
    parties = [d6_party(1, 100, packs, place, dying=5) for place in PlaceKind for packs in (50, None)]
    parties += [rangers_party(1, 100, place, dying=5) for place in PlaceKind]
    yield slowest("100 patients, five dying, the longest horizon", parties, "140 days", 3)
    yield Figure("Longest hold: any of those", ms(max(holds)), ms(MOST_HOLD), max(holds) <= MOST_HOLD)

    parties, dice = [d6_party(2 * seed, 4, 3, PlaceKind.FIELD) for seed in seeds], Random(1)
    planned = mean(timed(scene, WITHIN)[0].worth for scene in parties)
    plain = mean(_worst_first(scene, dice) for scene in parties for _ in range(RUNS))
    name = f'A plan\'s worth against "worst first, best medic", for {SEEDS} parties of four with three medpacs'
    yield Figure(name, f"{planned:.2f} against {plain:.2f}")
