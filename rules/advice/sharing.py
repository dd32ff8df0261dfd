"""Sharing out the rationed stock, such as medpacs, by what each one is worth to each patient."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.advice import costs, solving
from rules.advice.chain import Node


class Share(NamedTuple):
    cost: float
    rations: tuple[int, ...]


def shared_out(roots: Iterable[Node], rations: int) -> list[Share]:
    """For each count of rations up to this one, the least that the patients cost together: a knapsack."""
    best = [Share(0, ())] * (rations + 1)
    for root in roots:
        best = [
            min(
                Share(best[count - own].cost + solving.value(root, own), (*best[count - own].rations, own))
                for own in range(min(count, len(root.values) - 1) + 1)
            )
            for count in range(rations + 1)
        ]
    return best


def best_split(own_costs: list[float], shares: list[Share], allotted: int) -> tuple[float, int]:
    """The least cost for one patient and the others, and that patient's rations.

    To take what was `allotted` to the others has to be clearly better, or two would each count on the last one.
    """
    splits = []
    for own, cost in enumerate(own_costs):
        theirs = shares[len(own_costs) - 1 - own].cost
        splits.append((cost + theirs + costs.TAKING_ANOTHERS * max(theirs - shares[allotted].cost, 0), own))
    return min(splits)
