"""The one way through the rules: play an action, settle what it made due, and say what comes next."""

from dataclasses import replace

from rules.advice import agenda, rehearsal
from rules.common import dying
from rules.engine import timeline
from rules.engine.actions import Action, stands
from rules.engine.offers import Offer
from rules.engine.scene import Scene
from rules.engine.state import C, Elapsed
from rules.games import ADVISERS
from rules.values.gametime import when
from rules.values.refusal import OutOfDate
from rules.values.steps import Steps


def perform(scene: Scene[C], action: Action) -> Steps:
    clock, settings, sheets = scene.clock, scene.settings, dict(scene.characters)
    held = bool(scene.head.running and scene.the_dying())
    yield from action.play(scene) or ()
    _require_approval(scene)

    changed = [c for c in scene.characters.values() if sheets.get(c.id) is not c]
    # A new setting can bring anyone's timer forward.
    yield from timeline.run(scene, scene.clock, changed if scene.settings is settings else None)
    running = scene.head.running
    if running and (scene.clock != clock or (held and not scene.the_dying())):
        scene.head = replace(scene.head, running=replace(running, start=scene.clock, started=scene.now))
    if not action.rule.in_fight:
        yield from _say_what_is_next(scene, sheets)
    settle_offers(scene)


def catch_up(scene: Scene[C]) -> Steps:
    """Bring a running clock up to the present. It holds while anyone is dying."""
    running, start = scene.head.running, scene.clock
    if running and not scene.the_dying():
        yield from timeline.run(scene, max(start, running.clock_at(scene.now)))
        ran = Elapsed(ran=running.real_time(scene.clock) - running.real_time(start))
        scene.head = replace(scene.head, elapsed=scene.head.elapsed.plus(ran))
        settle_offers(scene)


def next_real_moment(scene: Scene[C]) -> float | None:
    """The Unix time at which a running clock next has something to settle."""
    if not scene.head.running or scene.the_dying():
        return None
    soonest = next(timeline.coming(scene, scene.characters.values()), None)
    return soonest and scene.head.running.real_time(soonest.time)


def owed(scene: Scene[C], character: C) -> Offer | None:
    if character.dying:
        return dying.owed(scene, character)
    return scene.game.owed(scene, character) if scene.game.owed else None


def settle_offers(scene: Scene[C]) -> None:
    """Give a button for each roll that the events' subjects still owe, and drop offers already overtaken."""
    offers = []
    for who, timed in {event.about[0]: event.timed for event in scene.events.told if event.about}.items():
        if who in scene.characters and (offer := owed(scene, scene.characters[who])):
            offers.append(replace(offer, timed=timed))
    # A fleeting offer's time starts now, when it's seen, and not where in a jump it was made.
    fresh = [replace(offer, lapses=offer.lapses and offer.lapses.plus(scene.head.elapsed)) for offer in scene.offers]
    scene.offers = offers + [offer for offer in fresh if stands(scene, offer)]


def take_up(scene: Scene[C], offer: Offer) -> Action:
    """The action behind a button, unless what it depends on has changed."""
    if not stands(scene, offer):
        raise OutOfDate
    action = Action.load(offer.action)
    if offer.odds:
        rehearsal.require_same_odds(scene, action, offer)
    return action


def _require_approval(scene: Scene[C]) -> None:
    """Declarations that no rule has put to the GM yet. The dice already thrown go with the scene, unseen."""
    if scene.consent.declared and not scene.consent.settled:
        first = scene.events.told[0]
        about = [scene.characters[who] for who in first.about]
        title = f"This needs a GM's word{' for ' + about[0].name if about else ''}"
        scene.consent.require(title, (), about, witness=first.witness)
    scene.consent.require_same_terms()


def _say_what_is_next(scene: Scene[C], before: dict[int, C]) -> Steps:
    """For an action that changed how one character stands, once the fight is over."""
    last = {event.about[0]: event for event in scene.events.told if event.about and not event.timed}
    if len(last) != 1 or scene.the_dying():
        return
    [(who, event)] = last.items()
    subject = scene.characters.get(who)
    if subject and who in before and subject.without_secrets() != before[who].without_secrets():
        items = yield from agenda.of(scene, ADVISERS[scene.game.key], [subject])
        for item in [item for item in items if not item.secret][-1:]:
            lead = f"{subject.name} is owed a" if item.owed else f"Next for {subject.name}:"
            scene.events.amend(event, f"{lead} {item.text}, {when(item.at, scene.clock)}.")
