"""The one way through the rules: play an action, settle what it made due, and say what comes next."""

from dataclasses import replace

from rules.common import dying
from rules.engine import timeline
from rules.engine.actions import Action, Offer, Steps
from rules.engine.reports import Upcoming
from rules.engine.scene import Scene
from rules.engine.state import C
from rules.values.gametime import when


def perform(scene: Scene[C], action: Action) -> Steps:
    before = scene.campaign
    clock, sheets, held = scene.clock, dict(before.characters), bool(scene.head.running and scene.the_dying())
    yield from action.play(scene) or ()
    _require_approval(scene)

    changed = [c for c in scene.characters.values() if sheets.get(c.id) is not c]
    # A new setting can bring anyone's timer forward.
    yield from timeline.run(scene, scene.clock, changed if scene.settings is before.head.settings else None)
    running = scene.head.running
    if running and (scene.clock != clock or (held and not scene.the_dying())):
        scene.head = replace(scene.head, running=replace(running, start=scene.clock, started=scene.now))
    yield from _say_what_is_next(scene, {character.id for character in changed})
    offer_what_is_owed(scene)


def catch_up(scene: Scene[C]) -> Steps:
    """Bring a running clock up to the present. It holds while anyone is dying."""
    if scene.head.running and not scene.the_dying():
        yield from timeline.run(scene, max(scene.clock, scene.head.running.clock_at(scene.now)))
        offer_what_is_owed(scene)


def next_real_moment(scene: Scene[C]) -> float | None:
    """The Unix time at which a running clock next has something to settle."""
    if not scene.head.running or scene.the_dying():
        return None
    moments = [timeline.next_moment(scene, character) for character in scene.characters.values()]
    soonest = min((time for time in moments if time is not None), default=None)
    return None if soonest is None else scene.head.running.real_time(soonest)


def agenda(scene: Scene[C], character: C) -> list[Upcoming]:
    items = [*dying.agenda(character), *scene.game.agenda(scene, character)]
    return sorted(items, key=lambda item: item.at)


def owed(scene: Scene[C], character: C) -> Offer | None:
    if character.dying:
        return dying.owed(character)
    return scene.game.owed(scene, character) if scene.game.owed else None


def offer_what_is_owed(scene: Scene[C]) -> None:
    """Give a button for each roll that the events' subjects still owe, and drop offers already overtaken."""
    offers = []
    for who, timed in {event.about[0]: event.timed for event in scene.events.told if event.about}.items():
        if who in scene.characters and (offer := owed(scene, scene.characters[who])):
            offers.append(replace(offer, timed=timed))
    scene.offers = offers + [offer for offer in scene.offers if scene.stands(offer)]


def _require_approval(scene: Scene[C]) -> None:
    """Claims that no rule has put to the GM yet. The dice already thrown go with the scene, unseen."""
    if scene.consent.claims:
        first = scene.events.told[0]
        about = [scene.characters[who] for who in first.about]
        title = f"This needs a GM's word{' for ' + about[0].name if about else ''}"
        scene.consent.require(title, (), about, witness=first.witness)


def _say_what_is_next(scene: Scene[C], changed: set[int]) -> Steps:
    told = scene.events.told
    last = {event.about[0]: index for index, event in enumerate(told) if event.about and not event.timed}
    for count, (who, index) in enumerate(last.items()):
        if count:
            yield
        if who in changed:
            items = [item for item in agenda(scene, scene.characters[who]) if not item.secret][:2]
            notes = [
                f"Owed since {when(item.at, scene.clock)}: {item.text}."
                if item.owed
                else f"Next: {item.text}, {when(item.at, scene.clock)}."
                for item in items
            ]
            told[index] = replace(told[index], notes=(*told[index].notes, *notes))
