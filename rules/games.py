"""The games that a campaign can play. No other shared code names one."""

from random import Random
from typing import Any

from rules.advice.adviser import Adviser
from rules.d6 import game as d6
from rules.engine.game import Game
from rules.engine.scene import Scene
from rules.engine.state import Actor, Campaign
from rules.rangers import game as rangers

_LISTED = (d6, rangers)

GAMES: dict[str, Game[Any, Any]] = {listed.GAME.key: listed.GAME for listed in _LISTED}
ADVISERS: dict[str, Adviser[Any]] = {listed.GAME.key: listed.ADVISER for listed in _LISTED}
FIRST_GAME = next(iter(GAMES.values()))
"""Its dice serve where there is no campaign."""


def stage(campaign: Campaign[Any], dice: Random, actor: Actor | None = None, now: float = 0) -> Scene[Any]:
    return Scene(GAMES[campaign.head.rules], campaign, dice, actor, now)
