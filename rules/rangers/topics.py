"""The Star Rangers rules in our own words. Every figure is drawn from the one that the mechanic uses."""

from rules.engine.reports import Topic
from rules.engine.state import Settings
from rules.rangers import first_aid, long_term_care, routine
from rules.rangers.care_check import BASE_DC, EACH_HANDICAP
from rules.rangers.dying import SAVES_TO_STABILIZE
from rules.rangers.hospital import STANDARD


def topics(settings: Settings) -> list[Topic]:
    return [_dying(settings), NATURAL_HEALING, FIRST_AID, CARE, HOSPITALS]


def _dying(settings: Settings) -> Topic:
    naturals = "fails or passes a save" if settings.natural_saves else "means nothing special"
    return Topic(
        "dying",
        (
            "Each round a dying character makes a Fortitude save, DC 10 + HP below zero, or loses 1 HP. They can "
            f"roll with /save, or /round rolls for them. {SAVES_TO_STABILIZE} successes in a row stabilize them, "
            "and they stay unconscious.",
        ),
        (
            ("Hit points", "State"),
            ("above 0", "conscious"),
            ("0", "unconscious"),
            ("down to -(Con + level)", "dying"),
            ("lower", "dead"),
        ),
        (
            "A round is 6 seconds. The Constitution bonus is (score - 10) ÷ 2, rounded down.",
            "Stabilizing gives no HP. A failed save or new damage resets the run, and damage makes a stable "
            "character dying again. Reaching 0 HP ends dying.",
            f"A natural 1 or 20 {naturals} (the setting natural_saves).",
            "HP taken away with /hp are new damage. Below 0, /hp leaves a character dying unless it says stable.",
            "Editing max_hp leaves HP as they are, but never above the maximum.",
        ),
    )


NATURAL_HEALING = Topic(
    "natural healing",
    (
        "One healing is 1 + Constitution bonus HP. A character gets one on waking, and another at bedtime after a "
        "whole day of rest above 0 HP. Nobody rolls. Being short of sleep or food (/rest conditions) shrinks it:",
    ),
    (
        ("Full", "One short", "Both"),
        *(tuple(str(routine.shortened(full, short)) for short in range(3)) for full in range(1, 11)),
    ),
    (
        "Waking is at 06:00, standing care at 12:00 and bedtime at 22:00. A whole day is unbroken rest between "
        "waking and bedtime.",
        "Characters are active until /rest pace says normal. The unconscious and those in hospital rest.",
        "A healing is at least 1 HP. Shortages shrink every healing, care included, and stay until changed.",
        "The stabilized heal naturally. The dying don't.",
    ),
)

FIRST_AID = Topic(
    "first aid",
    (
        "/firstaid heals 1 HP, and 1 more for each full 10 above the DC. It works once until the patient is hurt "
        f"again, and then heals at most the new damage. On the dying, success by {first_aid.STABILIZES_BY} "
        "stabilizes, and a lesser success counts as one save.",
    ),
    (("Speed", "DC"), ("four rounds", str(first_aid.PROPER.number)), ("quick, one round", str(first_aid.QUICK.number))),
    (
        "A failure can be tried again. A medic, here and in care, must be above 0 HP.",
        "The dying are healed as well as stabilized, and can be worked on when nothing is left to heal. "
        "HP lost to failed saves are new damage.",
        "On the dying, four-round first aid is rolled as the fourth round ends, after that round's save. It lapses "
        "if the medic falls or starts another treatment. In every other case it takes effect at once.",
        "Gear (/gear define) adds roll_bonus and hp_bonus, and allows extra_checks more successes on the same "
        "damage. It never lifts the cap.",
    ),
)

CARE = Topic(
    "long-term care",
    (
        f"/care give takes an hour, a set of supplies and a DC {BASE_DC} healing check. Success gives one healing, "
        f"and each full 10 above the DC another. The DC is +{EACH_HANDICAP} for each of: no supplies, a patient "
        "below 0 HP, an unclean place.",
        f"A proper place allows taking 10. There, {long_term_care.PRIMARY_STAFF} or more staff can take 20 at the "
        f"lowest skill of the best three, for {long_term_care.SETS_TO_TAKE_20} sets of supplies.",
    ),
    rulings=(
        "A patient gets one check a calendar day, passed or failed, a hospital's included. The dying must be "
        "stabilized first.",
        f"Each further member of a team rolls against DC {long_term_care.AID.number} to add "
        f"+{long_term_care.AID_BONUS}. A team that takes 20 treats nobody else that day, before or after. "
        "Anyone but the patient can be on it, and its medic's supplies are used.",
        "Care takes effect at once. With daily it repeats from the next day, with the same modifier and difficulty, "
        "until the patient is well or it's stopped.",
        "A medic who is down misses that day's care. A standing team that is short of staff or supplies leaves "
        "its medic to take 10.",
    ),
)

HOSPITALS = Topic(
    "hospitals",
    (
        f"A hospital is long-term care at skill {STANDARD.skill}, taking 10, so a patient above 0 HP heals four "
        "times a day. A clinic has less skill, and intensive care takes 20.",
    ),
    rulings=(
        "A hospital supplies sleep, food and supplies, refuses the dying, and discharges a patient at full HP.",
        "Admission ends daily care, and brings the day's check at once if the patient hasn't had it.",
    ),
)
