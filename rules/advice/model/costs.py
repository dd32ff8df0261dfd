"""The one measure behind all advice. Its unit is a day wounded, and the least cost is best."""

from collections import Counter
from typing import Any

from rules.advice.adviser import Adviser
from rules.common.stock import CREDITS
from rules.engine.scene import Scene
from rules.engine.state import Character

DEATH = 5000
"""The cost of a death. At 1,000, the mortally wounded would skip the easy pace, and far more of them would die."""
UP_TO_THE_GM = 0.9
"""How much of that a death costs if the GM may yet rule otherwise, so that a lost cause still plays for time."""
FOR_GOOD = 365
"""The days that are counted for a trouble that nothing will end."""
A_STEP, A_NEW_COURSE = 0.1, 0.4
"""The cost of the players' attention, so that nothing is advised that gains next to nothing."""
A_FAILURE = 1.5
"""The cost of a treatment that fails, so that a poor roll isn't tried over and over beside a good one."""
LATE = 30
"""The cost of not being well by the party's deadline, for anyone but a prisoner."""
NEEDLESS_DEBT = 100
"""The cost of a bill that runs into debt with no life at stake, so that no stay is begun that can't be paid for."""
A_ROUND_IN_PERIL = 5
"""The cost of each round that a patient spends in peril."""
NO_PLAYERS = 0.1
"""How much a character counts who is no player's."""
THE_LAST_ONE = 4
"""The price of the last of any stock that the game gives no price for."""
A_CREDIT, A_CREDIT_OF_PLENTY, A_CREDIT_OF_DEBT, PLENTY = 0.015, 0.002, 0.05, 10_000
"""The price of a credit. It doesn't rise as the purse empties, or the plan would drop what it had just promised."""


def weight(scene: Scene[Any], patient: Character) -> float:
    """How much this patient's costs count. Where a GM plays the whole party, each of them counts in full."""
    players = [c.id for c in scene.party() if c.owner not in scene.head.gms]
    return NO_PLAYERS if patient.prisoner or (players and patient.id not in players) else 1


def holdings(scene: Scene[Any], adviser: Adviser[Any]) -> Counter[str]:
    """All that is counted: the stock and what the party carries, less the credits that are promised."""
    held, party = Counter(scene.head.stock), scene.party()
    for key in adviser.prices:
        held[key] += sum(getattr(character, key) or 0 for character in party)
    if CREDITS in held:
        held[CREDITS] -= scene.game.places.promised(scene)
    return held


def of_spending(spent: Counter[str], held: Counter[str], adviser: Adviser[Any]) -> float:
    """The cost of what is `spent`. Apart from credits, the less is `held` of something, the more each one costs."""
    cost = 0.0
    for key, count in spent.items():
        if key == CREDITS:
            debt = max(count - max(held[key], 0), 0)
            cost += (count - debt) * (A_CREDIT if held[key] < PLENTY else A_CREDIT_OF_PLENTY) + debt * A_CREDIT_OF_DEBT
        else:
            cost += count * adviser.prices.get(key, THE_LAST_ONE) / max(held[key], 1)
    return cost
