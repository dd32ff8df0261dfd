"""How a GM moves, starts and stops the game clock."""

from functools import partial
from typing import Any

from rules.common import jumps
from rules.common.jumps import Jump
from rules.engine import timeline
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.scene import Scene
from rules.engine.state import Elapsed, Running
from rules.values.copies import replace
from rules.values.gametime import YEAR, Calendar, moment, rounded_span, span
from rules.values.limits import MAX_CLOCK
from rules.values.names import counted, listed
from rules.values.refusal import Refusal

MAX_ROUNDS = 100


@action("time.advance", long=True)
def advance(scene: Scene[Any], by: str, careful: bool = False, until_harm: bool = False) -> None:
    """A `careful` jump also asks before it passes something urgent, or a hidden character's last rounds.

    One slip in a menu shouldn't cost a life.

    With `until_harm` it ends early if anyone is harmed on the way, as by an illness.
    """
    scene.require_gm("move the clock")
    jump, dying = jumps.read(scene, by), scene.in_peril()
    if until_harm:
        jump = replace(jump, ends=partial(jumps.has_harmed, scene))
    missed = [item for item in jumps.urgent(scene) if careful and item.at <= scene.clock + jump.longest][:10]
    if careful and not (dying or missed):  # Naming them in a question that is due anyway would hide it from the table.
        dying = [character for character in scene.characters.values() if character.hidden and character.in_peril]
    risks = [scene.game.peril(scene, character) for character in dying[:10] if jump.seconds]
    risks += [jumps.cannot_wait(scene, item) for item in missed]
    title = f"Let {jump.words} pass, and play out every round?" if dying else f"Let {jump.words} pass?"
    scene.consent.require(title, risks, [*dying, *(scene.characters[item.about[0]] for item in missed)])
    rolls = [scene.roll(jump.dice)] if jump.dice else []
    scene.jumping = jump.seconds * (max(rolls[0].total, 0) if rolls else 1)
    start = scene.clock
    short = _pass(scene, replace(jump, seconds=scene.jumping))
    notes = [held(scene), jumps.how_healing_stands(scene) if jump.to_heal else "", *short]
    text = (
        f"Time passes: {rounded_span(scene.clock - start)}" if scene.clock > start else f"It is still {moment(start)}"
    )
    scene.tell(Kind.TIME, text, rolls=rolls, change=(moment(start), moment(scene.clock)), notes=notes)
    scene.jumping = 0


@action("time.round", long=True)
def end_rounds(scene: Scene[Any], count: int) -> None:
    scene.require_gm("end a round")
    if not 1 <= count <= MAX_ROUNDS:
        raise Refusal(f"count must be from 1 to {MAX_ROUNDS}. For longer, use /time advance.")
    start = scene.clock
    short = _pass(scene, Jump(count * scene.game.round_seconds, counted(count, "round")))
    ended = (scene.clock - start) // scene.game.round_seconds
    notes = [f"Still in danger: {listed(c.name for c in scene.in_peril())}."] if scene.in_peril() else []
    scene.tell(Kind.TIME, "The round ends" if ended == 1 else f"{counted(ended, 'round')} pass", notes=[*short, *notes])


def _pass(scene: Scene[Any], jump: Jump) -> list[str]:
    """Let the time pass. Returns a note if something stopped the clock early."""
    start, until = scene.clock, scene.clock + jump.seconds
    if until > MAX_CLOCK:
        raise Refusal("The calendar ends after 10,000 years, and that jump would pass it.")
    timeline.run(scene, until, ends=jump.ends)
    scene.head = replace(scene.head, elapsed=scene.head.elapsed.plus(Elapsed(jumped=scene.clock - start)))
    if scene.clock < until and not jump.ends:
        return [f"The clock stopped {span(until - scene.clock)} short. Advance again when you're ready."]
    return []


@action("time.run")
def run(scene: Scene[Any], game: str, real: str) -> None:
    scene.require_gm("start the clock")
    game_seconds, real_seconds = scene.calendar.parse(game), Calendar().parse(real)
    if game_seconds > real_seconds * YEAR:
        raise Refusal("That's too fast. The limit is a game year for each real second.")
    old = scene.head.running
    if not old or (old.game, old.real) != (game_seconds, real_seconds):
        scene.head = replace(scene.head, running=Running(game_seconds, real_seconds, scene.clock, scene.now))
    scene.tell(Kind.TIME, f"The clock is {rate(scene)}", notes=[held(scene)])


@action("time.pause")
def pause(scene: Scene[Any]) -> None:
    scene.require_gm("pause the clock")
    scene.head = replace(scene.head, running=None)
    scene.tell(Kind.TIME, f"The clock is stopped at {moment(scene.clock)}")


def rate(scene: Scene[Any]) -> str:
    running = scene.head.running
    if not running:
        return "stopped"
    return f"running: {span(running.game)} of game time for each {span(running.real)} of real time"


def held(scene: Scene[Any]) -> str:
    names = listed(character.name for character in scene.in_peril())
    return names and f"The clock holds for {names}, so time goes round by round."
