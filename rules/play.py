"""The one way through the rules: play an action, settle what it made due, and say what comes next."""

from rules.advice import rehearsal
from rules.common import agenda, deadline, dying, foes, rest
from rules.engine import secrets, timeline
from rules.engine.actions import Action, stands
from rules.engine.consent import NeedsConfirm, Question
from rules.engine.events import Event, Kind
from rules.engine.offers import Offer
from rules.engine.scene import Scene
from rules.engine.state import C, Elapsed
from rules.values.copies import replace
from rules.values.gametime import when
from rules.values.refusal import OutOfDate, Refusal

RESCUES_OFFERED = 3


def perform(scene: Scene[C], action: Action) -> None:
    """Play an action on a scene, fire any effects that it made due, and add the buttons for what is now owed."""
    clock, settings, sheets = scene.clock, scene.settings, dict(scene.characters)
    was_held = bool(scene.head.running and scene.in_peril())
    tell_delays = scene.game.watch_for_delays(scene)
    action.play(scene)
    _require_approval(scene)
    secrets.tell_effects(scene)

    changed = [c for c in scene.characters.values() if sheets.get(c.id) is not c]
    # A new setting can bring anyone's timer forward.
    timeline.run(scene, scene.clock, changed if scene.settings is settings else None)
    running = scene.head.running
    # After a jump, or once the peril that held it is over, a running clock counts on from the present moment.
    if running and (scene.clock != clock or (was_held and not scene.in_peril())):
        scene.head = replace(scene.head, running=replace(running, start=scene.clock, started=scene.now))
    if not action.rule.in_fight:
        _say_what_is_next(scene, sheets)
    if tell_delays and scene.clock == clock:
        tell_delays()
    _finish(scene, sheets if scene.settings is settings else {})


def catch_up(scene: Scene[C]) -> None:
    """Bring a running clock up to the present. It holds while any of the party is in peril."""
    running, start, sheets = scene.head.running, scene.clock, dict(scene.characters)
    if running and not scene.in_peril():
        timeline.run(scene, max(start, running.clock_at(scene.now)))
        ran = Elapsed(ran=running.real_time(scene.clock) - running.real_time(start))
        scene.head = replace(scene.head, elapsed=scene.head.elapsed.plus(ran))
        _finish(scene, sheets)


def meet_deadlines(scene: Scene[C]) -> None:
    deadline.enforce(scene)
    settle_offers(scene)


def _finish(scene: Scene[C], before: dict[int, C]) -> None:
    """The last steps of an action or a catch-up. Sheets that are as in `before` needn't be checked for new waits."""
    _count_what_is_owed(scene)
    deadline.note_waits(scene, before)
    settle_offers(scene)


def _count_what_is_owed(scene: Scene[C]) -> None:
    """Where a roll is announced and more have fallen due since, add a note of how many are owed."""
    for event in [event for event in scene.events.told if event.kind is Kind.DUE]:
        if (rolls := rest.owed_rolls(scene, scene.characters[event.about[0]])) and rolls.count > 1:
            scene.events.amend(event, f"Owed by now: {rolls.text}.")


def next_real_moment(scene: Scene[C]) -> float | None:
    """The Unix time at which a running clock, or the deadline, next has something to settle."""
    moments, running = deadline.moments(scene), scene.head.running
    if running and not scene.in_peril() and (soonest := next(timeline.coming(scene, scene.characters.values()), None)):
        moments.append(running.real_time(soonest.time))
    return min(moments, default=None)


def offers_for(scene: Scene[C], character: C) -> list[Offer]:
    """Buttons for what a character owes or needs now."""
    return [*dying.offers(scene, character), *scene.game.offers(scene, character)]


def each_once(offers: list[Offer]) -> list[Offer]:
    """Drop repeats. Buttons for the whole party go first, since a message has room for only so many."""
    return sorted(dict.fromkeys(offers), key=lambda offer: bool(offer.about))


def _last_told(events: list[Event]) -> dict[int, Event]:
    """Each subject's last public event, or a secret one if they have no public one."""
    last = {event.about[0]: event for event in events if event.about and not event.secret}
    return last | {event.about[0]: event for event in events if event.about and event.about[0] not in last}


def settle_offers(scene: Scene[C]) -> None:
    """Give a button for each roll that the events' subjects still owe, and drop offers that no longer stand."""
    offers, told = [], scene.events.told
    subjects = _last_told(told)
    if passing := next((event for event in told if event.kind is Kind.TIME and not event.secret), None):
        # A new round gives every medic another attempt, so those in peril get buttons even without an event.
        for character in scene.in_peril()[:RESCUES_OFFERED]:
            if character.id not in subjects or subjects[character.id].secret:
                subjects[character.id] = passing
    for who, event in subjects.items():
        if subject := scene.characters.get(who):
            offers += [replace(offer, timed=event.timed, secret=event.secret) for offer in offers_for(scene, subject)]
    # A rule gives `lapses` as a length. Count it from now, when the button is shown, and not from mid-jump.
    fresh = [replace(offer, lapses=offer.lapses and offer.lapses.plus(scene.head.elapsed)) for offer in scene.offers]
    scene.offers = each_once(offers) + [offer for offer in fresh if stands(scene, offer)]


def take_up(scene: Scene[C], offer: Offer) -> Action:
    """The action behind a button, unless what it depends on has changed."""
    if not stands(scene, offer):
        raise OutOfDate
    action = Action.load(offer.action)
    if offer.odds:
        rehearsal.require_same_odds(scene, action, offer)
    return action


def still_asks(scene: Scene[C], offer: Offer, question: Question) -> bool:
    """Whether an action that waits for Confirm would put the same question now, and could then be played."""
    action, asking = Action.load(offer.action), rehearsal.Scratch(scene)
    asking.consent.settled = False
    try:
        perform(asking, action)
    except NeedsConfirm as need:
        return need.terms == question.terms and not rehearsal.refusal_of(scene, action)
    except Refusal:
        pass
    return False


def _require_approval(scene: Scene[C]) -> None:
    """Ask a GM to confirm declarations that the rule didn't ask about. Any rolls made so far are discarded unseen."""
    if scene.consent.declared and not scene.consent.settled:
        first = min(scene.events.told, key=lambda event: event.secret)
        about = [scene.characters[who] for who in first.about if who in scene.characters]
        title = f"This needs a GM's word{' for ' + about[0].name if about else ''}"
        key = f"It's for {about[0].name}." if about else ""  # Lists of requests show the terms, and say whose word.
        scene.consent.require(title, (), about, witness=first.witness, key=key)
    scene.consent.require_same_terms()


def _say_what_is_next(scene: Scene[C], before: dict[int, C]) -> None:
    """Outside a fight, add what comes next to the reply of an action that changed one character's state."""
    told = [event for event in scene.events.told if not event.timed]
    last = _last_told([event for event in told if not event.secret] or told)
    if len(last) != 1 or foes.fight_is_on(scene):
        return
    [(who, event)] = last.items()
    subject = scene.characters.get(who)
    if subject and who in before and subject.without_secrets() != before[who].without_secrets():
        items = [item for item in agenda.ahead(scene, [subject]) if not item.secret]
        if items:
            item = next((item for item in items if item.owed or item.urgent), items[-1])
            lead = f"Owed to {subject.name}:" if item.owed else f"Next for {subject.name}:"
            scene.events.amend(event, f"{lead} {item.text}, {when(item.at, scene.clock)}.")
