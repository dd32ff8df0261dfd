"""Whether advice is worth following, and true. It plans afresh at every step of every play, so it takes long.

Run `python -m benchmarks.advice [parties] [plays]`.
"""

import math
import resource
import sys
from collections.abc import Iterator
from itertools import chain
from random import Random
from statistics import mean
from time import process_time
from typing import Any, NamedTuple

from benchmarks import brute_force, parties
from benchmarks.figures import HEADER, Figure, mb
from benchmarks.following import advised, follow, worst_first
from rules import advising
from rules.engine.state import Campaign


class Risk(NamedTuple):
    shown: float
    deaths: int
    plays: int

    @property
    def is_within_five_points(self) -> bool:
        """As far as this many plays can tell: a risk five points off would give these deaths one time in 20."""
        nearest = min(max(self.deaths / self.plays, self.shown - 0.05), self.shown + 0.05)
        tail = range(self.deaths, self.plays + 1) if self.deaths / self.plays > nearest else range(self.deaths + 1)
        return sum(math.comb(self.plays, n) * nearest**n * (1 - nearest) ** (self.plays - n) for n in tail) >= 0.05


def played(campaign: Campaign[Any], plays: int) -> tuple[float, list[Risk]]:
    """The mean cost of following the advice, and each patient's risk of death."""
    plan, policy = advising.for_party(advising.Snapshot(campaign, parties.GM)), advised()
    results = [follow(campaign, policy, Random(seed)) for seed in range(plays)]
    risks = [Risk(f.outlook.dies, sum(f.patient.id in r.dead for r in results), plays) for f in plan.forecasts]
    return mean(result.cost for result in results), risks


def _seconds(campaign: Campaign[Any]) -> float:
    start = process_time()
    advising.for_party(advising.Snapshot(campaign, parties.GM))
    return process_time() - start


def speed() -> Iterator[Figure]:
    six = max(_seconds(parties.d6(seed, size=6, medpacs=10)) for seed in range(20))
    yield Figure("A plan's CPU, the slowest of 20 parties of six with ten medpacs", f"{six:.2f} s", "1 s", six <= 1)
    large = [make(seed, size=size) for make in (parties.d6, parties.rangers) for size in (6, 100) for seed in range(5)]
    most, memory = max(map(_seconds, large)), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    measure = "The slowest of 20 parties of up to 100, in either game, and the process's peak memory"
    yield Figure(measure, f"{most:.2f} s, {mb(memory)}", "2 s, 100 MB", most <= 2 and memory <= 100e6)


def worth(count: int, plays: int) -> Iterator[Figure]:
    pairs = [brute_force.excess(parties.d6(seed, size=2, plain=True), advised(), plays) for seed in range(count)]
    excess = sum(lost for _, lost in pairs) / sum(best for best, _ in pairs)
    yield Figure("Cost for two patients, above brute force", f"{excess:.1%}", "2%", excess <= 0.02)

    ours, theirs, risks = 0.0, 0.0, list[Risk]()
    for party in map(parties.d6, range(count)):
        cost, found = played(party, plays)
        ours, risks = ours + cost, risks + found
        theirs += mean(follow(party, worst_first, Random(seed)).cost for seed in range(100))
    yield Figure("Cost, below treating the worst first", f"{1 - ours / theirs:.0%}", "25%", ours <= 0.75 * theirs)

    risks += [risk for seed in range(count // 2) for risk in played(parties.rangers(seed), plays)[1]]
    true = sum(risk.is_within_five_points for risk in risks)
    measure = "Patients whose deaths in play fit the risk shown, give or take 5 points"
    yield Figure(measure, f"{true} of {len(risks)}", "19 in 20", true >= 0.95 * len(risks))
    for name, group in (
        ("under", [r for r in risks if r.shown < 0.01]),
        ("over", [r for r in risks if r.shown >= 0.01]),
    ):
        deaths, shown = sum(risk.deaths for risk in group), sum(risk.shown * plays for risk in group)
        result = f"{deaths} against {shown:.1f}, in {len(group) * plays} recoveries"
        yield Figure(f"Deaths against those foretold, where the risk shown is {name} 1%", result)


def main(count: int = 12, plays: int = 6) -> None:
    print(HEADER)
    for figure in chain(speed(), worth(count, plays)):
        print(figure, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
