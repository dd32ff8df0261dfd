"""The D6 rules in our own words. Every table is drawn from the one that the mechanic uses."""

from itertools import pairwise

from rules.d6 import (
    bacta,
    character_points,
    damage,
    droids,
    dying,
    medpac,
    natural_healing,
    poison,
    recovery,
    sheet,
    skills,
    surgery,
    wounds,
)
from rules.d6.periods import EASY_TIMES, REST
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, Wound
from rules.d6.skills import PAST_HEROIC, POINTS_FOR_A_ROLL, POINTS_TO_RESIST, Level, difficulty
from rules.engine.game import Help, Need
from rules.engine.reports import Topic
from rules.engine.state import Pace
from rules.values.checks import WildDie
from rules.values.gametime import span
from rules.values.limits import MAX_DICE
from rules.values.names import listed
from rules.values.specs import specs

ON_A_ONE = {
    WildDie.COMPLICATION: "A 1 on its first throw is added up and flagged as a complication for the GM.",
    WildDie.SUBTRACT: "A 1 on its first throw drops it and the highest other die.",
}

COMMANDS = {
    Need.NEW_SHEET: "/sheet d6",
    Need.SET_HEALTH: "/wound",
    Need.AFFLICT: "/ailment add",
    Need.FIRST_AID: "/medpac or /stabilize",
    Need.STABILIZE: "/stabilize",
    Need.CARE: "/bacta start or /surgery",
    Need.ADMIT: "/bacta start",
    Need.DISCHARGE: "/bacta stop",
    Need.REST: "/rest pace",
    Need.BOOST: "/medpac or /medicine give",
    Need.DEFINE_KIT: "/medicine define",
    Need.LIST_KIT: "/medicine list",
    Need.REMOVE_KIT: "/medicine remove",
}

HELP = Help(
    first_sheet="/sheet d6 name:Thannik strength:3D",
    first_hurt="/wound level:wounded",
    commands=("/rest", "/medpac", "/bacta", "/surgery", "/stabilize", "/medicine", "/ailment", "/poison", "/wound"),
)


def topics(settings: D6Settings) -> list[Topic]:
    builders = (_dice, _damage, _stacking, _dying, _rest, _medpacs, _bacta, _surgery, _medicines, _poison, _points)
    return [*(build(settings) for build in builders), _droids()]


def _short(*rows: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """A table with the levels abbreviated, to fit a phone."""
    short = {"wounded twice": "twice", "incapacitated": "incap.", "mortally wounded": "mortal"}
    return tuple(tuple(short.get(cell, cell) for cell in row) for row in rows)


def _needs(settings: D6Settings, level: Level) -> str:
    return f"{level.label} ({difficulty(settings, level).number})"


def _dice(settings: D6Settings) -> Topic:
    wild = "This campaign has no Wild Die."
    if settings.wild_die is not WildDie.OFF:
        wild = f"One die of the pool is the Wild Die: a 6 is added and thrown again. {ON_A_ONE[settings.wild_die]}"
    return Topic(
        "dice",
        (
            f"A code is dice plus pips, and three pips make a die when codes are added. {wild}",
            "An untrained skill rolls its attribute. (A) medicine has no default, and adds its dice to first aid. "
            f"On skill rolls, {listed(f'{wound} is {dice}' for wound, dice in skills.WOUND_PENALTY.items())}. "
            "Neither touches a roll to resist or to heal.",
        ),
        (("Difficulty", "Number"), *((level.label, str(settings.difficulties[level])) for level in Level)),
        (
            f"Equalling the number succeeds, and each level past Heroic adds {PAST_HEROIC}.",
            "Skill, Strength and weapon damage rolls use the Wild Die. Times, death checks and poison dice don't.",
            "A modifier that is a plain number is added to the total, and its pips never make a die.",
            f"A pool has from 0 to {MAX_DICE} dice, whatever its modifiers.",
            "Stuns and ailments cost dice on the same rolls as wounds do.",
        ),
        words="wild die, difficulty, difficulties, pips, skills, penalties, roll, check",
    )


def _damage(settings: D6Settings) -> Topic:
    edges = list(damage.CHART)
    margins = [f"{low}–{high - 1}" for low, high in pairwise(edges)] + [f"{edges[-1]}+"]
    return Topic(
        "damage",
        (
            "/damage rolls the damage against Strength plus armor, and reads the margin here.",
            f"A stun is {skills.STUN_PENALTY} until the next round ends, and counts for "
            f"{span(wounds.STUN_COUNTS_FOR)}. As many stuns as Strength has dice "
            f"knock a character out for {damage.STUNNED_OUT_FOR} minutes, as does any worse hit from a weapon on "
            f"stun. An incapacitating hit knocks them out for {damage.INCAPACITATED_OUT_FOR} minutes.",
        ),
        (("Margin", "Hit"), ("below 0", damage.Hit.NONE), *zip(margins, damage.CHART.values(), strict=True)),
        (
            "A tie stuns.",
            "Any hit that leaves a character incapacitated knocks them out, a third wound included.",
            "Someone who is knocked out twice wakes at the later time.",
            "/wound leaves a character awake and stable unless it says otherwise. With conscious:False they stay "
            "out until a treatment or the GM wakes them.",
        ),
        words="stun, stunned, hit, armor, armour, unconscious, knocked out, chart",
        pages="REUP pp. 100–101",
    )


def _stacking(settings: D6Settings) -> Topic:
    columns = [("Has", damage.STACKING_HITS), *damage.STACKING.items()]
    rows = [(has, *("wound" if cell == "wounded" else cell for cell in cells)) for has, cells in columns]
    return Topic(
        "wounds",
        ("Wounds stack. Each row is what a character has, and each column the hit that they take.",),
        _short(*rows),
        (
            "A hit that changes the level restarts the rest period, and ends a stay in bacta or a recovery.",
            "A wounding hit starts a stable, mortally wounded character dying again, even in a tank, whose work "
            "goes on. It leaves a running count as it is.",
        ),
        words="stacking, wounded, wounded twice, incapacitated, levels",
        pages="REUP pp. 100–101",
    )


def _dying(settings: D6Settings) -> Topic:
    return Topic(
        "dying",
        (
            f"A hit that leaves someone mortally wounded leaves them dying. As each {sheet.ROUND_SECONDS}-second round "
            f"ends they roll {dying.DEATH_CHECK}, "
            "and die if it's less than the rounds they have been dying. They can roll with /save, or /round rolls "
            f"for them. /stabilize is a {_needs(settings, dying.STABILIZING)} first aid roll.",
        ),
        rulings=(
            "The round of the hit is round 1, so death is first possible as round 3 ends.",
            "A stabilized character stays alive and can use any treatment, rest included. The combat chapter's "
            "demand for treatment within the hour is left to the GM.",
            "A mortal wound from a healing roll, a failed treatment or /wound is stable.",
            "Stabilizing uses no medpac, and works on a patient in a tank.",
        ),
        words="save, death, death check, stabilize, mortally wounded, round",
        pages="REUP p. 101",
    )


def _rest(settings: D6Settings) -> Topic:
    rows = [
        (wound, span(row.seconds(settings)), f"≤{row.worsens_below - 1}", f"{row.improves_from}+")
        for wound, row in REST.items()
    ]
    active, easy = (natural_healing.PACE_DICE[pace].signed() for pace in (Pace.ACTIVE, Pace.EASY))
    return Topic(
        "natural healing",
        (
            "Rest for the period, then roll full Strength to get one level worse, stay the same or get one better. "
            f"Being active is {active}. Taking it easy for {EASY_TIMES}× the period is {easy}.",
            f"The setting rest_rolls is {settings.rest_rolls}. With ask, a reminder waits for the player. "
            "With auto, rolls are made as time passes.",
        ),
        _short(("Level", "Rest", "Worse", "Better"), *rows),
        (
            f"A week is {settings.week_days} days (the setting week_days). A total under 2 reads the worst row.",
            "The period starts by itself when the level changes. It stands still while the character is dying, "
            "in a tank or recovering from surgery, and goes on from there afterwards.",
            f"A period with any active time takes {active} and can't earn {easy}. /rest restart begins a clean one.",
            "The easy pace can be chosen until the roll is made, and time already rested counts.",
            "A roll belongs to the moment that it fell due, and the next period starts there. However late it's "
            "made, it uses the pace and doses of its own period, and its result applies now.",
            "auto leaves a roll to the player if it could kill, or can't help.",
        ),
        words="rest, pace, healing, healing roll, easy, active, recovery",
        pages="REUP p. 102",
    )


def _medpacs(settings: D6Settings) -> Topic:
    rows = [
        ("dazed", str(settings.difficulties[level]), "awake")
        if wound is Wound.HEALTHY
        else (wound, str(settings.difficulties[level]), wound.better())
        for wound, level in medpac.DIFFICULTY.items()
    ]
    return Topic(
        "medpacs",
        (
            "/medpac rolls first aid, or Technical. Each further medpac in a day is one level harder, and treating "
            f"yourself is {skills.SELF_TREATMENT}. Missing by {medpac.BARRED_BY_MISSING} or more "
            "bars medpacs on that patient "
            "for 24 hours.",
        ),
        _short(("Patient", "Needs", "Success"), *rows),
        (
            "Uses are counted per patient over the last 24 game hours, failures too. One made exactly 24 hours ago "
            "no longer counts or bars.",
            "A wound sets the difficulty. Success also clears stuns and ends dying. The patient wakes, or if still "
            f"incapacitated does so in {damage.INCAPACITATED_OUT_FOR} minutes.",
            "An attempt uses one of the medic's medpacs, if the sheet counts them.",
            "A medpac can't be used in a tank, or during recovery from surgery.",
            "A success that changes the level makes owed healing rolls lapse. A failure leaves them.",
        ),
        words="first aid, medpack, medic",
        pages="REUP pp. 102–103",
    )


def _bacta(settings: D6Settings) -> Topic:
    return Topic(
        "bacta",
        (
            f"/bacta start is a {_needs(settings, bacta.TRAINED)} (A) medicine roll. Without that skill it's a "
            f"{_needs(settings, bacta.UNTRAINED)} first aid or Technical roll, whose failure "
            f"{recovery.worsens()}." + ("" if settings.bacta else " This campaign has no tank within reach."),
        ),
        (("Level", "Time"), *((wound, str(time)) for wound, time in bacta.TIME.items())),
        (
            "The patient comes out healthy. Immersion ends dying, and makes owed healing rolls lapse.",
            f"A failed (A) medicine roll does nothing, and anyone can try again after {span(bacta.RETRY_AFTER)}.",
            "Leaving early gives no benefit. Going back in with the same wound takes a new roll, and the whole of "
            "the time that was rolled before.",
            f"Working your own tank is {skills.SELF_TREATMENT}.",
        ),
        words="tank",
        pages="REUP p. 103",
    )


def _surgery(settings: D6Settings) -> Topic:
    return Topic(
        "surgery",
        (
            f"/surgery needs (A) medicine and a kit, and is {_needs(settings, surgery.BASE)} in a medical facility. "
            f"Success heals fully after the time below. Failure {recovery.worsens()}.",
        ),
        (("Level", "Recovery"), *((wound, str(time)) for wound, time in surgery.TIME.items())),
        (
            f"Levels harder: {listed(f'{work} {levels}' for work, levels in surgery.HARDER.items())}. The field is "
            f"{surgery.HARDER_IN_THE_FIELD} more.",
            "Success ends dying and makes owed healing rolls lapse. The level holds until recovery ends.",
            "Nobody operates on themselves.",
            "While an ailment needs surgery, nothing else heals the character past wounded, though a healing roll "
            "can still go badly. The injury leaves the sheet when recovery ends. If a hit cuts that short, it still "
            "needs surgery.",
        ),
        words="operation, operate, injury",
        pages="REUP p. 103",
    )


def _medicines(settings: D6Settings) -> Topic:
    return Topic(
        "medicines",
        (
            "Medicines vary, so the GM defines them with /medicine define, and anyone gives them with /medicine give. "
            "An ailment is a named injury or disease that the GM adds with /ailment add.",
        ),
        rulings=(
            "bonus adds to every first aid, Technical and (A) medicine roll made on the patient while the dose lasts.",
            "speed makes each hour count as that many toward rest, bacta and recovery from surgery.",
            "cures removes the ailment or waiting poison of that name. Only the GM learns that a poison was cured.",
            "only_for refuses a patient without that ailment, and the dose stops working when the ailment goes.",
            f"lasts is {span(sheet.DOSE_LASTS)} if not given. Doses don't stack: the best bonus "
            "and the best speed apply.",
        ),
        words="gear, drug, dose, ailment, cure",
        pages="REUP p. 103",
    )


def _poison(settings: D6Settings) -> Topic:
    return Topic(
        "poison",
        (
            f"/poison mix takes an {_needs(settings, poison.SPECIES)} alien species roll, and a "
            f"{_needs(settings, poison.FIRST_AID)} first aid or {_needs(settings, poison.MEDICINE)} (A) medicine "
            f"roll. If both succeed it gives: {poison.describe(poison.mixed('poison'))}."
            + ("" if settings.poison else " Poison is off in this campaign."),
        ),
        rulings=(
            "The GM defines any other poison with /poison define. Its onset can be dice, such as 1D minutes.",
            "A mixer with (A) medicine uses it. Mixing gives one dose, and only the mixer and the GM see the result.",
            "Only a GM gives a dose. It stays secret until onset, and each dose runs its own course.",
            "At onset the damage is resisted without armor, and read like any other.",
        ),
        words="venom, antidote, toxin",
        pages="REUP pp. 103–104",
    )


def _points(settings: D6Settings) -> Topic:
    return Topic(
        "character points",
        (
            f"After seeing a roll, its owner may spend up to {POINTS_FOR_A_ROLL} Character Points, or "
            f"{POINTS_TO_RESIST} to resist damage. Each adds a die that rolls again on a 6. The result has a button "
            "for it, and the same roll is settled again, even if it had killed.",
        ),
        rulings=(
            "The button is there only if a point could change the outcome. It lasts until that outcome has been built "
            f"on, a GM moves time by more than {span(character_points.WINDOW.jumped)}, or the clock has run for "
            f"{span(int(character_points.WINDOW.ran))} of real time. A changed outcome applies "
            "from the moment of spending.",
            "An entered total is final, and a death check takes no points.",
        ),
        words="cp, points, spend",
        pages="REUP pp. 84–85",
    )


def _droids() -> Topic:
    models = list(droids.DICE)
    rows = [
        (specs(D6Character)[key].label, *(f"{droids.DICE[m][i]}D" for m in models))
        for i, key in enumerate(droids.COLUMNS)
    ]
    return Topic(
        "droids", ("/sheet droid adds a medical droid, as a sheet that the GM owns.",), (("Figure", *models), *rows)
    )
