"""The D6 rules in our own words. Every table is drawn from the one that the mechanic uses."""

from itertools import pairwise

from rules.d6 import bacta, damage, droids, dying, medpac, poison, surgery
from rules.d6.periods import REST
from rules.d6.sheet import FIGURES, Wound
from rules.d6.skills import PAST_HEROIC, POINTS_FOR_A_ROLL, POINTS_TO_RESIST, Level, difficulty
from rules.engine.reports import Topic
from rules.engine.state import Settings
from rules.values.checks import WildDie
from rules.values.gametime import span

ON_A_ONE = {
    WildDie.COMPLICATION: "A 1 on its first throw is added up and flagged as a complication for the GM.",
    WildDie.SUBTRACT: "A 1 on its first throw drops it and the highest other die.",
}


def topics(settings: Settings) -> list[Topic]:
    builders = (_dice, _damage, _stacking, _dying, _rest, _medpacs, _bacta, _surgery, _medicines, _poison, _points)
    return [*(build(settings) for build in builders), _droids()]


def _needs(settings: Settings, level: Level) -> str:
    return f"{level.label} ({difficulty(settings, level).number})"


def _dice(settings: Settings) -> Topic:
    wild = "This campaign has no Wild Die."
    if settings.wild_die is not WildDie.OFF:
        wild = f"One die of the pool is the Wild Die: a 6 is added and thrown again. {ON_A_ONE[settings.wild_die]}"
    return Topic(
        "dice",
        (
            f"A code is dice plus pips, and three pips make a die when codes are added. {wild}",
            "An untrained skill rolls its attribute. (A) medicine has no default, and adds its dice to first aid. "
            "Wounded is -1D on skill rolls and wounded twice -2D. Neither touches a roll to resist or to heal.",
        ),
        (("Difficulty", "Number"), *((level.label, str(settings.difficulties[level])) for level in Level)),
        (
            f"Equalling the number succeeds, and each level past Heroic adds {PAST_HEROIC}.",
            "Skill, Strength and weapon damage rolls use the Wild Die. Times, death checks and poison dice don't.",
            "A modifier that is a plain number is added to the total, and its pips never make a die.",
            "A pool has from 0 to 100 dice, whatever its modifiers.",
            "Stuns and ailments cost dice on the same rolls as wounds do.",
        ),
    )


def _damage(settings: Settings) -> Topic:
    edges = list(damage.CHART)
    margins = [f"{low}–{high - 1}" for low, high in pairwise(edges)] + [f"{edges[-1]}+"]
    return Topic(
        "damage",
        (
            "/damage rolls the damage against Strength plus armor, and reads the margin here.",
            "A stun is -1D until the next round ends, and counts for 30 minutes. As many stuns as Strength has dice "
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
    )


def _stacking(settings: Settings) -> Topic:
    short = {"wounded twice": "twice", "incapacitated": "incap.", "mortally wounded": "mortal"}
    rows = [("Has", *damage.STACKING_HITS), *((has, *results) for has, results in damage.STACKING.items())]
    return Topic(
        "wounds",
        ("Wounds stack. Each row is what a character has, and each column the hit that they take.",),
        tuple(tuple(short.get(cell, cell) for cell in row) for row in rows),
        (
            "A hit that changes the level restarts the rest period, and ends a stay in bacta or a recovery.",
            "A wounding hit starts a stable, mortally wounded character dying again, even in a tank, whose work "
            "goes on. It leaves a running count as it is.",
        ),
    )


def _dying(settings: Settings) -> Topic:
    return Topic(
        "dying",
        (
            "A hit that leaves someone mortally wounded leaves them dying. As each 5-second round ends they roll 2D, "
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
    )


def _rest(settings: Settings) -> Topic:
    rows = [
        (wound, span(row.seconds(settings)), f"up to {row.worsens_below - 1}", f"{row.improves_from}+")
        for wound, row in REST.items()
    ]
    return Topic(
        "natural healing",
        (
            "Rest for the period, then roll full Strength to get one level worse, stay the same or get one better. "
            "Being active is -1D. Taking it easy for twice the period is +1D.",
            f"The setting rest_rolls is {settings.rest_rolls}. With ask, a reminder waits for the player. "
            "With auto, rolls are made as time passes.",
        ),
        (("Level", "Rest", "Worse", "Better"), *rows),
        (
            f"A week is {settings.week_days} days (the setting week_days). A total under 2 reads the worst row.",
            "The period starts by itself when the level changes. It stands still while the character is dying, "
            "in a tank or recovering from surgery, and goes on from there afterwards.",
            "A period with any active time takes -1D and can't earn +1D. /rest restart begins a clean one.",
            "The easy pace can be chosen until the roll is made, and time already rested counts.",
            "A roll belongs to the moment that it fell due, and the next period starts there. However late it's "
            "made, it uses the pace and doses of its own period, and its result applies now.",
            "auto leaves a roll to the player if it could kill, or can't help.",
        ),
    )


def _medpacs(settings: Settings) -> Topic:
    rows = [
        ("stunned or out", _needs(settings, level), "awake, no stuns")
        if wound is Wound.HEALTHY
        else (wound, _needs(settings, level), wound.better())
        for wound, level in medpac.DIFFICULTY.items()
    ]
    return Topic(
        "medpacs",
        (
            "/medpac rolls first aid, or Technical. Each further medpac in a day is one level harder, and treating "
            f"yourself is -1D. Missing by {medpac.BARRED_BY_MISSING} or more bars medpacs on that patient "
            "for 24 hours.",
        ),
        (("Patient", "Difficulty", "Success"), *rows),
        (
            "Uses are counted per patient over the last 24 game hours, failures too. One made exactly 24 hours ago "
            "no longer counts or bars.",
            "A wound sets the difficulty. Success also clears stuns and ends dying. The patient wakes, or if still "
            f"incapacitated does so in {damage.INCAPACITATED_OUT_FOR} minutes.",
            "An attempt uses one of the medic's medpacs, if the sheet counts them.",
            "A medpac can't be used in a tank, or during recovery from surgery.",
            "A success that changes the level makes owed healing rolls lapse. A failure leaves them.",
        ),
    )


def _bacta(settings: Settings) -> Topic:
    return Topic(
        "bacta",
        (
            f"/bacta start is a {_needs(settings, bacta.TRAINED)} (A) medicine roll. Without that skill it's a "
            f"{_needs(settings, bacta.UNTRAINED)} first aid or Technical roll, whose failure worsens the wound two "
            "levels." + ("" if settings.bacta else " This campaign has no tank within reach."),
        ),
        (("Level", "Time"), *((wound, str(time)) for wound, time in bacta.TIME.items())),
        (
            "The patient comes out healthy. Immersion ends dying, and makes owed healing rolls lapse.",
            f"A failed (A) medicine roll does nothing, and anyone can try again after {span(bacta.RETRY_AFTER)}.",
            "Leaving early gives no benefit. Going back in with the same wound takes a new roll, and the whole of "
            "the time that was rolled before.",
            "Working your own tank is -1D.",
        ),
    )


def _surgery(settings: Settings) -> Topic:
    return Topic(
        "surgery",
        (
            f"/surgery needs (A) medicine and a kit, and is {_needs(settings, surgery.BASE)} in a medical facility. "
            "Success heals fully after the time below. Failure worsens the wound two levels.",
        ),
        (("Level", "Recovery"), *((wound, str(time)) for wound, time in surgery.TIME.items())),
        (
            "Complex work is one level harder and extreme work two. The field is two more.",
            "Success ends dying and makes owed healing rolls lapse. The level holds until recovery ends.",
            "Nobody operates on themselves.",
            "While an ailment needs surgery, nothing else heals the character past wounded, though a healing roll "
            "can still go badly. Success clears the mark, and the GM removes the ailment.",
        ),
    )


def _medicines(settings: Settings) -> Topic:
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
            "lasts is 1 day if not given. Doses don't stack: the best bonus and the best speed apply.",
        ),
    )


def _poison(settings: Settings) -> Topic:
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
    )


def _points(settings: Settings) -> Topic:
    return Topic(
        "character points",
        (
            f"After seeing a roll, its owner may spend up to {POINTS_FOR_A_ROLL} Character Points, or "
            f"{POINTS_TO_RESIST} to resist damage. Each adds a die that rolls again on a 6. The result has a button "
            "for it, and the same roll is settled again, even if it had killed.",
        ),
        rulings=(
            "The button lapses once anything else changes a character in the roll.",
            "An entered total is final, and a death check takes no points.",
        ),
    )


def _droids() -> Topic:
    models = list(droids.DICE)
    rows = [(FIGURES[key], *(f"{droids.DICE[m][i]}D" for m in models)) for i, key in enumerate(droids.COLUMNS)]
    return Topic(
        "droids", ("/sheet droid adds a medical droid, as a sheet that the GM owns.",), (("Figure", *models), *rows)
    )
