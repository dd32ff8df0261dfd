"""The games that a campaign can play."""

from random import Random
from typing import Any

from rules.d6.game import D6
from rules.engine.game import Game
from rules.engine.scene import Scene
from rules.engine.state import Actor, Campaign
from rules.rangers.game import RANGERS

GAMES: dict[str, Game[Any]] = {D6.key: D6, RANGERS.key: RANGERS}


def stage(campaign: Campaign[Any], dice: Random, actor: Actor | None = None, now: float = 0) -> Scene[Any]:
    return Scene(GAMES[campaign.head.rules], campaign, dice, actor, now)
