"""The powers of the Force that heal (REUP pp. 152–157, 166–168)."""

from collections.abc import Hashable, Iterator

from rules.advice.adviser import Remedy
from rules.common.medics import ONE_A_DAY
from rules.d6.core import character_points, force_points, force_skills, skills, wounds
from rules.d6.core.force_skills import FROM_INCAPACITATED, HARDER_FOR, Power, PowerUse, Relationship, power
from rules.d6.core.skills import Level
from rules.d6.harm import damage, lost_parts
from rules.d6.harm.damage import Hit
from rules.d6.mechanic import Mechanic, retry_timer
from rules.d6.rest import natural_healing
from rules.d6.settings import D6Settings
from rules.d6.sheet import MAX_TALLY, D6Character, D6Scene, Wound
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Need
from rules.engine.offers import Offer
from rules.engine.reports import Topic
from rules.engine.state import Who
from rules.values.checks import PLAIN, Roll, Throw
from rules.values.copies import replace
from rules.values.gametime import DAY, HOUR, span, when
from rules.values.names import counted
from rules.values.refusal import Refusal, Unfit

ACCELERATE_OWN = {
    Wound.WOUNDED: Level.EASY,
    Wound.WOUNDED_TWICE: Level.EASY,
    Wound.INCAPACITATED: Level.MODERATE,
    Wound.MORTALLY_WOUNDED: Level.DIFFICULT,
}
ACCELERATE_ALTER = Level.VERY_EASY
ROLLS_APART, ATTEMPTED_ONCE_IN = 12 * HOUR, DAY
TRANSFER_CONTROL, TRANSFER_ALTER = Level.EASY, Level.MODERATE
REDUCE = {
    Wound.INCAPACITATED: Level.MODERATE,
    Wound.MORTALLY_WOUNDED: Level.DIFFICULT,
    Wound.DEAD: Level.VERY_DIFFICULT,
}


@power("d6.force.accelerate", Need.BOOST)
def accelerate(scene: D6Scene, patient: D6Character, jedi: D6Character, bond: Relationship) -> Power:
    natural_healing.running_period(scene, patient)
    if scene.clock < patient.hastening_barred_until:
        again = when(patient.hastening_barred_until, scene.clock)
        raise Refusal(f"{patient.name}'s healing can be accelerated once a day. Try again on {again}.")
    check = force_skills.on_anyone(scene, patient, jedi, ACCELERATE_OWN[patient.wound], ACCELERATE_ALTER, bond)
    return Power("Accelerating healing", check, _accelerated, forfeit=ONE_A_DAY)


@action("d6.force.accelerate.outcome")
def _accelerated(scene: D6Scene, who: int, made: Roll, use: PowerUse) -> None:
    if force_skills.goes_on_to_alter(scene, _accelerated(who, made, use)):
        return
    before, jedi = scene.characters[who], scene.characters[use.jedi]
    after = replace(before, hastening_barred_until=scene.clock + ATTEMPTED_ONCE_IN)
    note = f"It can be tried again in {span(ATTEMPTED_ONCE_IN)}."
    if made.succeeded:
        after = replace(after, hastened=(*after.hastened, scene.clock, scene.clock + ROLLS_APART)[-MAX_TALLY:])
        after = natural_healing.mark_as_announced(scene, after)
        note = f"Two healing rolls at +{natural_healing.HASTENED_BONUS}: one now, and one in {span(ROLLS_APART)}."
    whose = "their own" if who == jedi.id else f"{before.name}'s"
    text = f"{jedi.name} {'accelerates' if made.succeeded else 'fails to accelerate'} {whose} healing"
    wounds.report(scene, text, after, jedi, [*use.earlier, made], made.succeeded, [note])


@power("d6.force.transfer", Need.STABILIZE)
def transfer(scene: D6Scene, patient: D6Character, jedi: D6Character, bond: Relationship) -> Power:
    if not (patient.dying or patient.hour):
        raise Refusal(
            f"Transfer Force keeps someone alive, and {patient.name} isn't at death's door. Try /force accelerate."
        )
    check = force_skills.on_another(scene, jedi, TRANSFER_CONTROL, TRANSFER_ALTER, bond)
    if jedi.id == patient.id:
        raise Unfit(f"{jedi.name} has no life to spare for themselves", "Someone else has to do it.")
    force_points.require_one(jedi)
    return Power("Transfer Force", check, _transferred)


@action("d6.force.transfer.outcome")
def _transferred(scene: D6Scene, who: int, made: Roll, use: PowerUse) -> None:
    if force_skills.goes_on_to_alter(scene, _transferred(who, made, use)):
        return
    before = after = scene.characters[who]
    jedi, note = scene.characters[use.jedi], "The Force Point isn't spent."
    if made.succeeded:
        jedi, after = force_points.pay(scene, jedi), wounds.stable(replace(before, hour=None), scene.clock)
        note = f"They need no treatment within the hour. It costs a Force Point{force_points.left(jedi)}."
    text = f"{jedi.name} {'keeps' if made.succeeded else 'fails to keep'} {before.name} alive with the Force"
    wounds.report(scene, text, after, jedi, [*use.earlier, made], made.succeeded, [note])


def _reducible(scene: D6Scene, jedi: D6Character) -> Wound | None:
    """The level that reducing a hit of this round or the last would leave, if that is better than the present one."""
    hit = jedi.last_hit
    if not hit or scene.head.elapsed.is_past(hit.lapses):
        return None
    level = damage.level_after(hit.before, Hit.WOUNDED)
    return level if level.rank < jedi.wound.rank else None


@action(
    "d6.force.reduce", Need.BOOST, stamp=lambda scene, jedi: _reducible(scene, jedi) and jedi.last_hit, in_fight=True
)
def reduce(scene: D6Scene, who: Who, throw: Throw = PLAIN) -> None:
    jedi = scene.own(who)
    wounds.require_flesh(jedi)
    target = skills.difficulty(scene.settings, REDUCE.get(jedi.wound, Level.MODERATE))
    check = force_skills.check(scene, jedi, "control", target)
    force_points.require_one(jedi)
    if not (jedi.last_hit and (level := _reducible(scene, jedi))):
        why = "It's too late for this one" if jedi.last_hit else f"{jedi.name} has had none"
        raise Refusal(f"Reduce injury is for a hit worse than a wound, in its own round or the next. {why}.")
    if jedi.last_hit.tried:
        scene.require_gm("allow a second try at the same injury")
    scene.put(replace(jedi, last_hit=replace(jedi.last_hit, tried=True)))
    made = skills.attempt(scene, "Reduce injury", jedi, jedi, check, throw, takes_turn=False)
    character_points.settle(scene, _reduced(jedi.id, made, level))


@action("d6.force.reduce.outcome")
def _reduced(scene: D6Scene, who: int, made: Roll, level: Wound) -> None:
    before = after = scene.characters[who]
    notes, minutes = ["The Force Point isn't spent."], list[Roll]()
    if made.succeeded:
        after, minutes = damage.wounded_to(scene, wounds.awake(force_points.pay(scene, before)), level)
        notes = [f"It costs a Force Point{force_points.left(after)}."]
        if before.dead:
            notes.append("Escaping death leaves a permanent injury, which the GM names.")
            scene.offers.append(lost_parts.ask_for_the_part(scene, after))
    text = f"{before.name} {'reduces' if made.succeeded else 'fails to reduce'} the injury"
    kind = Kind.HEALING if made.succeeded else Kind.FAILURE
    wounds.put_and_tell(scene, kind, text, after, rolls=[made, *minutes], notes=notes)


def _details(scene: D6Scene, character: D6Character) -> Iterator[str]:
    if character.hastened:
        yield f"{counted(len(character.hastened), 'accelerated roll')} to come"


def _can_reduce(scene: D6Scene, jedi: D6Character) -> bool:
    untried = jedi.last_hit and not jedi.last_hit.tried
    return bool(jedi.control and jedi.force_points and untried and _reducible(scene, jedi))


def _offers(scene: D6Scene, jedi: D6Character) -> Iterator[Offer]:
    if _can_reduce(scene, jedi) and not jedi.foe:
        yield reduce(jedi.id).offer(scene, f"Reduce injury: {jedi.name}", jedi)


def _remedies(scene: D6Scene, patient: D6Character) -> Iterator[Remedy]:
    if _can_reduce(scene, patient):
        yield Remedy(
            "Reduce injury", reduce(patient.id), assumes="for a Force Point", noun="reducing the injury", only_now=True
        )
    if patient.rest and force_skills.is_known(scene):
        if patient.dying or patient.hour:
            yield Remedy(
                "Transfer Force",
                force_skills.suggested(transfer, patient),
                brings="kept alive",
                noun="transferring Force",
                assumes="for a Force Point",
                only_now=True,
            )
        if not patient.dying:
            brings, again = f"two healing rolls at +{natural_healing.HASTENED_BONUS}", patient.hastening_barred_until
            yield Remedy(
                "Accelerate healing",
                force_skills.suggested(accelerate, patient),
                brings=brings,
                easier_at=again,
                deed="accelerates healing for",
                noun="accelerated healing",
            )


def _particulars(scene: D6Scene, patient: D6Character) -> Hashable:
    owed = tuple(time <= scene.clock for time in patient.hastened)
    return owed, scene.clock < patient.hastening_barred_until, _can_reduce(scene, patient)


def _manual(settings: D6Settings) -> Iterator[Topic]:
    def needs(*levels: Level) -> str:
        return ", ".join(skills.needs(settings, level) for level in dict.fromkeys(levels))

    short = {Relationship.OTHER_SPECIES: "of another species"}
    yield Topic(
        "the Force",
        (
            f"/force accelerate gives two natural healing rolls, {span(ROLLS_APART)} apart, each "
            f"+{natural_healing.HASTENED_BONUS}. On oneself it takes control: {needs(*ACCELERATE_OWN.values())}, from "
            f"wounded up. On another it takes control, {needs(force_skills.TO_REACH_ANOTHER)} + the relationship, and "
            f"alter, {needs(ACCELERATE_ALTER)}. It can be tried once in {span(ATTEMPTED_ONCE_IN)}.",
            "/force transfer keeps the mortally wounded alive, for a Force Point. It takes control, "
            f"{needs(TRANSFER_CONTROL)} + the relationship, and alter, {needs(TRANSFER_ALTER)}.",
            "/force reduce makes one's own injury a wound, in the hit's round or the next, for a Force Point. It takes "
            f"control: {needs(*REDUCE.values())}, from incapacitated to killed. Escaping death leaves a permanent "
            "injury.",
        ),
        table=(("Relationship", "Adds"), *((short.get(bond, bond), f"+{more}") for bond, more in HARDER_FOR.items())),
        rulings=(
            "Anyone with the skills may try. The relationship is friend if not given. For a prisoner, advice and "
            "buttons give met once.",
            "A power works on oneself while awake, and reduce injury in any state. Those rolls are at "
            f"{FROM_INCAPACITATED} from incapacitated on.",
            f"A running clock leaves {span(int(character_points.WINDOW.ran))} of real time to reduce an injury.",
            "The first accelerated roll is owed at once, after any that were owed already. Both read the ordinary "
            "table with no pace modifier, and the ordinary period goes on unless the level changes. Each patient gets "
            "one try a day.",
            "Transfer Force ends dying, and costs its Force Point only on a success. The permanent injury is the GM's "
            "to name.",
            "A reduced injury is a wounding hit, which stacks on earlier wounds. A player has one try at each, and can "
            "spend Character Points on the hit first.",
        ),
        words=(
            "force, jedi, accelerate, accelerate healing, transfer, reduce, reduce injury, control, alter, relationship"
        ),
        pages="REUP pp. 152–157, 166–168",
        departures=(
            "Two skills are rolled in turn, without the book's -1D each. Transfer Force doesn't end after six weeks.",
        ),
    )


MECHANIC = Mechanic(
    topics=_manual,
    details=_details,
    timers=retry_timer("accelerated healing", lambda patient: patient.hastening_barred_until),
    offers=_offers,
    remedies=_remedies,
    particulars=_particulars,
)
