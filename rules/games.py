"""The games that a campaign can play. No other shared code names one."""

from random import Random
from typing import Any

from rules.advice.adviser import Adviser
from rules.d6 import advice as d6_advice
from rules.d6 import game as d6
from rules.engine.game import Game
from rules.engine.scene import Scene
from rules.engine.state import Actor, Campaign
from rules.rangers import advice as rangers_advice
from rules.rangers import game as rangers

_LISTED: tuple[tuple[Game[Any, Any], Adviser[Any]], ...] = (
    (d6.GAME, d6_advice.ADVISER),
    (rangers.GAME, rangers_advice.ADVISER),
)
GAMES = {game.key: game for game, _ in _LISTED}
ADVISERS = {game.key: adviser for game, adviser in _LISTED}
FIRST_GAME = next(iter(GAMES.values()))
"""The game whose dice /roll uses in a channel with no campaign."""


def stage(campaign: Campaign[Any], dice: Random, actor: Actor | None = None, now: float = 0) -> Scene[Any]:
    return Scene(GAMES[campaign.head.rules], campaign, dice, actor, now)
