"""How far a GM means time to go: by a duration or dice, to a time of day, or until something happens."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.common import dying
from rules.common.rest import helpful_rolls
from rules.engine import timeline
from rules.engine.events import Event, Kind
from rules.engine.reports import Severity, Upcoming
from rules.engine.scene import Scene
from rules.engine.state import Character
from rules.values import dice, gametime
from rules.values.checks import Check
from rules.values.gametime import moment, span
from rules.values.limits import MAX_DURATION
from rules.values.names import listed
from rules.values.refusal import Refusal, quoted

NEXT = re.compile(r"(?:(?:until|till|til|to) )?(?:the )?next(?: event)?")
HEALED = re.compile(r"(?:(?:until|till|til) )?(?:(?:everyone is|all|fully) )?(?:healed|well|recovered)")
# With no space before its unit, 1d6h is a day and six hours.
THROWN = re.compile(r"(\d*d\d*(?: ?[+-] ?\d+)?)(?: |(?=day))([a-z]+)", re.ASCII)


@dataclass(frozen=True)
class Jump:
    seconds: int
    """Its length. With `dice` it's multiplied by their total, and with `ends` it's only an upper limit."""
    words: str
    """How the Confirm describes it. This text mustn't change while the Confirm waits, or it will be refused."""
    dice: Check | None = None
    ends: Callable[[], bool] | None = None
    """Whether to stop early. It's asked after each effect on the way."""
    to_heal: bool = False
    """True for `until healed`."""

    @property
    def longest(self) -> int:
        return self.seconds * self.dice.pool.highest if self.dice else self.seconds


def read(scene: Scene[Any], typed: str) -> Jump:
    text = gametime.tidy(typed)
    if NEXT.fullmatch(text):
        return _to_what_is_next(scene)
    if HEALED.fullmatch(text):
        return _until_healed(scene)
    if (time := gametime.named_moment(typed, scene.clock)) is not None:
        if time < scene.clock:
            example = f"until day {gametime.day_of(scene.clock) + 1}"
            raise Refusal(f"{moment(time).capitalize()} is past: it's {moment(scene.clock)}. Try {example}, or /undo.")
        return Jump(_within_the_limit(time - scene.clock, typed), span(time - scene.clock))
    if (thrown := THROWN.fullmatch(text)) and (unit := scene.calendar.unit(thrown[2])):
        pool = dice.amount(dice.parse(thrown[1]))
        _within_the_limit(pool.highest * unit, typed)
        return Jump(unit, f"{pool} {thrown[2]}", Check(thrown[2].capitalize(), pool))
    seconds = scene.calendar.parse(typed, examples="3 days, 1h30, 1D days, until 06:00, until day 20, or next")
    return Jump(seconds, span(seconds))


def _within_the_limit(seconds: int, typed: str) -> int:
    if seconds > MAX_DURATION:
        raise Refusal(f"{quoted(typed)} goes too far. The limit of one jump is 10 years.")
    return seconds


def _timers(scene: Scene[Any], character: Character) -> list[Upcoming]:
    known = character.without_secrets()
    return [*dying.timers(known), *scene.game.timers(scene, known)]


def urgent(scene: Scene[Any]) -> list[Upcoming]:
    """The party's urgent timers, soonest first. Those in peril are left out, since the clock holds for them anyway."""
    items = [item for c in scene.party() if not c.in_peril for item in _timers(scene, c) if item.urgent]
    return sorted(items, key=lambda item: item.at)


def cannot_wait(scene: Scene[Any], item: Upcoming) -> str:
    return f"{scene.characters[item.about[0]].name} can't wait: {item.text} on {moment(item.at)}."


def _owing(scene: Scene[Any]) -> str:
    """The names of those who can't heal further until an owed roll is made."""
    return listed(c.name for c in scene.party() if helpful_rolls(scene, c.without_secrets()))


def _unwell(scene: Scene[Any], character: Character) -> bool:
    severity = scene.game.status(scene, character.without_secrets()).severity
    return character.in_party and severity not in (Severity.WELL, Severity.DEAD)


def _hurt(scene: Scene[Any]) -> str:
    return listed(character.name for character in scene.party() if _unwell(scene, character))


def _is_news(event: Event) -> bool:
    return event.ping and not event.secret


def has_harmed(scene: Scene[Any]) -> bool:
    """Whether the last effect has openly harmed or killed someone."""
    return any(event.kind in (Kind.HARM, Kind.DEATH) and not event.secret for event in scene.fresh)


def _needs_someone(event: Event) -> bool:
    return (event.kind is Kind.DUE or event.calls_gm) and not event.secret


def _watch(scene: Scene[Any], halts: Callable[[Event], bool]) -> Callable[[], bool] | None:
    """Make a jump's `ends`, which stops it at an event for which `halts` is true, or when time can heal no more.

    Returns None if no hurt character has an effect to come. Secrets are ignored, because the time at which the clock
    stopped would reveal them.
    """

    def waits(character: Character) -> bool:
        return _unwell(scene, character) and bool(timeline.next_due(scene, character.without_secrets()))

    awaited = {character.id for character in scene.party() if waits(character)}

    def ends() -> bool:
        awaited.difference_update(scene.replaced)
        awaited.update(who for who in scene.replaced if waits(scene.characters[who]))
        return not awaited or any(map(halts, scene.fresh))

    return ends if awaited else None


def _to_what_is_next(scene: Scene[Any]) -> Jump:
    """A jump to the first timer that players can see. It stops sooner at any event that pings someone."""
    timers = [item for c in scene.characters.values() if not c.hidden for item in _timers(scene, c)]
    words = "the time until what comes next"
    if ahead := [item.at - scene.clock for item in timers if item.at > scene.clock and not item.secret]:
        return Jump(min(*ahead, MAX_DURATION), words, ends=lambda: any(map(_is_news, scene.fresh)))
    # In a game where healing has no timer, the jump runs until the next event that is announced.
    if ends := _watch(scene, _is_news):
        return Jump(MAX_DURATION, words, ends=ends)
    owed = f" until the roll that is owed to {owing} is made" if (owing := _owing(scene)) else ""
    raise Refusal(f"Nothing that the table can see is coming{owed}. Give a time instead, such as 3 days.")


def _until_healed(scene: Scene[Any]) -> Jump:
    if not (hurt := _hurt(scene)):
        return Jump(0, "no time", to_heal=True)
    if owing := _owing(scene):
        raise Refusal(f"Healing waits for the roll that is owed to {owing}. /due has its button.")
    if pressing := urgent(scene):
        raise Refusal(
            f"{cannot_wait(scene, pressing[0])} /treat shows what can be done, or give a time to let it pass."
        )
    if not (ends := _watch(scene, _needs_someone)):
        raise Refusal(f"Time alone won't heal {hurt}. /treat shows what would.")
    return Jump(MAX_DURATION, "the time until the party is healed", ends=ends, to_heal=True)


def how_healing_stands(scene: Scene[Any]) -> str:
    """Why a jump until the party is healed ended where it did."""
    if owing := _owing(scene):
        return f"It stops here for the roll that is owed to {owing}."
    return f"It stops here, with {hurt} not yet healed." if (hurt := _hurt(scene)) else "Nobody is left to heal."
