from functools import cache
from random import Random

import icepool
import pytest

from rules.common import clock, places, rest, sheets, stock
from rules.d6.core import ailments, force_points, wounds
from rules.d6.harm import illness, poison
from rules.d6.sheet import Delivery, IllnessSeverity, Resist, Wound
from rules.d6.treatments import bacta
from rules.engine.state import Pace, PlaceKind
from rules.values.dice import Dice
from tests.support.d6 import hit, wound
from tests.support.following import chances_of_being_well
from tests.support.play import Play, total

LEVELS = list(Wound)


def party(*people, place=PlaceKind.FIELD, **counts):
    table = Play("d6")
    table.set(wild_die="off")
    for name, level, figures in people:
        table.add(name, **{"strength": "3D", "technical": "2D"} | figures)
        table.do(wounds.set_wound(name, Wound(level.removesuffix(", dying")), level.endswith("dying"), None, None))
    table.do(places.go(place))
    table.do(stock.set_stock(counts))
    return table


def brute_force(people, packs, deadline):
    """The book's numbers, written out again, with any medic on any patient on each of days 0 to 3 or the deadline."""
    days, worse_below, better_from = {1: 3, 2: 3, 3: 14, 4: 35}, {1: 5, 2: 5, 3: 7, 4: 7}, {1: 7, 2: 7, 3: 9, 4: 9}

    @cache
    def reaches(dice, number):
        return float((dice @ icepool.d6).probability(">=", number)) if dice > 0 else 0

    def rested(who, level, easy):
        stays, rises = (reaches(people[who][0] + easy, table[level]) for table in (worse_below, better_from))
        return [(rises, level - 1), (stays - rises, level), (1 - stays, level + 1)]

    @cache
    def dies(who):
        chances = [0, 0, 0, 0, 0, 1]
        for _ in range(2000):
            chances[1:5] = [sum(p * chances[to] for p, to in rested(who, level, True)) for level in range(1, 5)]
        return chances

    def put(sheets, who, sheet):
        return (*sheets[:who], sheet, *sheets[who + 1 :])

    def became(day, packs, sheets, who, level, since, uses, barred):
        sheet = (level, since, False, uses, barred) if level % 5 else (level, 0, False, 0, False)
        return (level == 0 and day <= deadline) + best(day, packs, put(sheets, who, sheet))

    @cache
    def best(day, packs, sheets):
        if day > max(deadline, 3):
            return -10 * sum(dies(who)[sheet[0]] for who, sheet in enumerate(sheets))
        values, owed = [], None
        for who, (level, since, easy, uses, barred) in enumerate(sheets):
            if level % 5 and since + days[level] * (1 + easy) <= day:
                owed = who
                values.append(
                    sum(
                        p * became(day, packs, sheets, who, to, day, uses, barred) for p, to in rested(who, level, easy)
                    )
                )
                if not easy:
                    values.append(best(day, packs, put(sheets, who, (level, since, True, uses, barred))))
            for medic, (medics_level, *_) in enumerate(sheets):
                if packs and level % 5 and not barred and medics_level < 3:
                    dice = people[medic][1] - medics_level - (medic == who)
                    needs = [5, 10, 15, 20, 25, 31, 41, 51][max(level - 1, 1) + uses]
                    works, is_near = reaches(dice, needs), reaches(dice, needs - 9) if needs > 9 else 1
                    value = works * became(day, packs - 1, sheets, who, level - 1, day, uses + 1, False)
                    for chance, bars in ((is_near - works, False), (1 - is_near, True)):
                        value += chance * best(day, packs - 1, put(sheets, who, (level, since, easy, uses + 1, bars)))
                    values.append(value)
        if owed is None:
            values.append(best(day + 1, packs, tuple((*sheet[:3], 0, False) for sheet in sheets)))
        return max(values)

    return best(0, packs, tuple((level, 0, False, 0, False) for *_, level in people))


@pytest.mark.parametrize("seed", range(16))
def test_a_small_partys_plan_is_as_good_as_a_brute_force_search_finds(seed):
    random = Random(seed)
    people = [(random.randint(2, 4), random.randint(2, 6), random.choice([1, 1, 2, 3, 4])) for _ in range(2 + seed % 2)]
    people += [(3, random.randint(2, 5), 0)] * (seed % 4 == 0)
    packs, days = 3 - seed % 3, random.choice([0, 1, 2, 3, 4, 6])
    sheets = [
        (f"P{n}", LEVELS[level], {"strength": f"{s}D", "first_aid": f"{aid}D"})
        for n, (s, aid, level) in enumerate(people)
    ]
    plan = party(*sheets, medpacs=packs).triage(f"{days} days")
    assert plan.is_best and plan.worth == pytest.approx(brute_force(people, packs, days), abs=2e-4)


DOC = {"first_aid": "5D"}
SURGEON = {"first_aid": "3D", "medicine": "5D"}
PARTIES = {
    "a hurt medic": ("2 days", [("Ana", "wounded twice", {}), ("Doc", "wounded", DOC)], {"medpacs": 2}),
    "rest and pace": ("1 week", [("Ana", "wounded", {"strength": "2D"}), ("Doc", "healthy", DOC)], {"medpacs": 1}),
    "own medpacs": ("3 days", [("Ana", "wounded", {"medpacs": 1}), ("Doc", "wounded", DOC | {"medpacs": 1})], {}),
    "one tank": (
        "4 hours",
        [("Ana", "wounded", {"strength": "9D"}), ("Ben", "wounded", {"strength": "9D"}), ("Doc", "healthy", SURGEON)],
        {"medpacs": 0, "place": PlaceKind.SICKBAY},
    ),
    "a small purse": (
        "1 hour",
        [("Ana", "wounded", {}), ("Ben", "wounded twice", {})],
        {"medpacs": 0, "credits": 700, "place": PlaceKind.HOSPITAL},
    ),
    "the dying": (
        "1 day",
        [("Ana", "mortally wounded, dying", {}), ("Doc", "wounded", {"first_aid": "8D"})],
        {"medpacs": 1},
    ),
}


@pytest.mark.parametrize("name", PARTIES)
def test_following_the_plan_through_the_real_rules_gives_the_promised_chances(name):
    within, people, counts = PARTIES[name]
    table = party(*people, **counts)
    came = chances_of_being_well(table, within, lambda sheet: sheet.wound is Wound.HEALTHY)
    rows = table.triage(within).rows
    assert any(row.planned.well for row in rows)
    assert [came[row.patient.name] for row in rows] == pytest.approx([row.planned.well for row in rows], abs=5e-4)


def test_where_rolls_make_themselves_the_pace_is_chosen_before_the_wait():
    table = party(("Ana", "wounded", {"strength": "2D"}), medpacs=0)
    table.set(rest_rolls="auto")
    plan = table.triage("6 days")
    assert [step.words for step in plan.steps[:2]] == ["Ana takes it easy", "Let 6 days pass"]
    came = chances_of_being_well(table, "6 days", lambda sheet: sheet.wound is Wound.HEALTHY)
    assert came["Ana"] == pytest.approx(plan.rows[0].planned.well) == 196 / 216


def test_a_large_party_is_seen_in_turn_and_does_at_least_as_well_as_promised():
    table = party(*((f"P{n}", "wounded", {"strength": "9D", "first_aid": f"{n + 2}D"}) for n in range(4)), medpacs=3)
    plan = table.triage("1 day")
    came = chances_of_being_well(table, "1 day", lambda sheet: sheet.wound is Wound.HEALTHY)
    assert not plan.is_best and 1.5 < plan.worth <= sum(came.values()) + 1e-6


def test_the_last_medpac_is_kept_until_rest_has_had_its_chance():
    plan = party(("Ana", "wounded", {}), ("Ben", "wounded", {}), ("Doc", "healthy", DOC), medpacs=1).triage("4 days")
    assert plan.steps[0].words == "Let 3 days pass" and plan.worth > 1.97  # Used at once, it would bring 1.91.


def test_a_second_medpac_waits_for_tomorrow():
    table = party(("Ana", "wounded twice", {"strength": "9D"}), ("Doc", "healthy", {"first_aid": "4D"}), medpacs=2)
    assert [step.words[:22] for step in table.triage("1 day").steps] == [
        "Doc uses a medpac on A",
        "Let 1 day pass",
        "Doc uses a medpac on A",
    ]


def test_of_plans_that_do_as_well_the_cheaper_is_chosen():
    plan = party(("Ana", "wounded", {"strength": "9D"}), place=PlaceKind.HOSPITAL, credits=9000).triage("3 days")
    assert plan.rows[0].planned.well == 1 and not any(amount for _, amount in plan.spends)


def test_the_plan_never_runs_into_debt():
    table = party(("Ana", "incapacitated", {}), place=PlaceKind.HOSPITAL, medpacs=0, credits=700)
    plan = table.triage("1 day")
    assert plan.rows[0].planned.well == 0 and dict(plan.spends)["credits"] <= 700
    table.do(stock.set_stock({"credits": 900}))
    assert table.triage("1 day").rows[0].planned.well > 0.999


def test_the_dying_come_first_and_then_the_hour():
    table = party(("Ben", "wounded", {}), ("Ana", "mortally wounded, dying", {}), ("Doc", "healthy", DOC), medpacs=1)
    plan = table.triage("1 hour")
    assert [step.words.split(" (")[0] for step in plan.steps[:2]] == ["Doc stabilizes Ana", "Doc uses a medpac on Ana"]
    assert plan.rows[0].resting.dies == 1 and plan.rows[0].planned.dies < 0.01


def test_a_tank_that_is_taken_is_waited_for():
    people = [("Ana", "wounded", {}), ("Ben", "wounded", {}), ("Doc", "healthy", {"medicine": "5D"})]
    table = party(*people, place=PlaceKind.SICKBAY, medpacs=0)
    table.do(bacta.start("Ana", "Doc", total(30)), faces=[4])
    assert [step.words[:21] for step in table.triage("10 hours").steps] == ["Let 4 hours pass", "Doc puts Ben in bacta"]


def test_someone_active_is_told_to_rest():
    table = party(("Ana", "wounded", {}), medpacs=0)
    table.do(rest.set_pace("Ana", Pace.ACTIVE))
    assert table.triage().steps[0].words == "Ana rests at the normal pace"


def test_rest_alone_is_the_prognosis_for_rest():
    table = party(("Ana", "wounded twice", {"strength": "2D+1"}), medpacs=2)
    table.do(clock.advance("1 day"))
    [row], rest_alone = table.triage("9 days").rows, table.plans("Ana")["Rest"]
    assert row.resting.well == pytest.approx(max(chance for day, chance in rest_alone.recovery if day <= 9))
    assert row.resting.dies == pytest.approx(rest_alone.death[-1][1], abs=1e-6)


def test_an_injury_is_planned_for_surgery_and_an_illness_is_said_to_be_left_out():
    table = party(("Ana", "wounded", {}), ("Ben", "wounded", {}), ("Doc", "healthy", {"medicine": "9D"}), medpacs=3)
    table.do(ailments.add("Shrapnel", "Ana", None, True))
    table.do(illness.add("Fever", "Ben", IllnessSeverity.MILD))
    plan = table.triage()
    assert plan.steps[0].words.startswith("Doc operates on Ana") and "for Ben leave out illness" in plan.notes[0]
    assert [row.patient.name for row in plan.rows] == ["Ana", "Ben"]


def test_a_plan_that_misses_the_hour_says_so():
    table = party(("Ana", "mortally wounded, dying", {}), ("Doc", "healthy", DOC), medpacs=0)
    assert "%) may go past the hour untreated" in table.triage().warnings[0]


def test_no_time_passes_while_a_poison_works():
    table = party(("Ana", "healthy", {}), ("Ben", "wounded", {}), medpacs=0)
    table.do(poison.define("Venom", Dice(0, 25), "0 minutes", Delivery.INGESTED, Resist.STRENGTH))
    table.do(poison.give("Venom", "Ana", throw=total(10)))
    plan = table.triage()
    assert not plan.steps and "Poison is at work in Ana" in plan.warnings[0]


def test_the_steps_after_the_first_assume_middling_dice():
    people = [("Ana", "incapacitated", {}), ("Ben", "incapacitated", {}), ("Doc", "healthy", {"medicine": "2D"})]
    steps = party(*people, place=PlaceKind.SICKBAY, medpacs=0).triage("2 days").steps
    assert ["bacta" in step.words for step in steps] == [True, False, True]


def test_an_owed_roll_at_the_easy_pace_is_one_change_of_pace():
    table = party(("Ana", "wounded twice", {}), medpacs=0)
    table.wait("7 days")
    assert [step.words for step in table.triage().steps[:2]] == ["Ana takes it easy", "Ana makes a healing roll"]


def test_a_pace_that_the_chance_of_death_counts_on_is_a_step():
    table = party(("Ana", "mortally wounded", {}), medpacs=0)
    table.do(table.triage().steps[0].action)
    assert table["Ana"].pace is Pace.EASY and not table.triage().steps


def test_a_party_too_large_has_its_worst_hurt_planned_and_is_told():
    plan = party(*((f"P{n}", "incapacitated" if n > 9 else "wounded", {}) for n in range(12)), medpacs=2).triage(
        "1 hour"
    )
    assert [row.patient.name for row in plan.rows[:2]] == ["P10", "P11"] and "8 of the 12 hurt" in plan.notes[0]


def test_the_plan_waits_for_a_medic_who_is_about_to_wake(d6):
    d6.do(wound("wounded"))
    d6.do(hit(10, "Doc", stun=True), faces=(3, 4))
    first, second, *_ = (step.words for step in d6.triage().steps)
    assert (first, second[:3]) == ("Let 7 minutes pass, until Doc wakes", "Doc")


def test_a_medpac_that_cannot_work_is_never_planned_and_a_free_one_goes_before_a_less_sure_tank(d6):
    d6.do(sheets.edit("Doc", {"medpacs": None}))
    d6.do(wound("wounded"))
    assert d6.triage().steps[0].words == "Doc uses a medpac on Thannik (>99.9%)"
    for name in ("Doc", "Grunt"):
        d6.do(sheets.delete(name), confirm=True)
    assert "medpac" not in " ".join(step.words for step in d6.triage().steps)


def test_the_plan_says_what_it_leaves_out(d6):
    d6.do(illness.add("Fever", "Thannik", IllnessSeverity.MILD))
    assert "doesn't treat illness, which goes on harming Thannik" in d6.triage().warnings[0]
    d6.do(wound("wounded", "Grunt"))
    d6.do(sheets.edit("Doc", {"force_points": 1}))
    d6.do(force_points.spend("Doc"))
    assert "the Force Point that Doc has spent" in " ".join(d6.triage().notes) and not d6.triage().is_best


def test_hopeless_or_unaffordable_surgery_is_not_planned_and_the_plan_says_why(d6):
    d6.do(ailments.add("Shrapnel", "Thannik", None, True))
    d6.do(wound("wounded"))
    for place, credits in ((PlaceKind.FIELD, 9000), (PlaceKind.HOSPITAL, 400)):
        d6.do(places.go(place))
        d6.do(stock.set_stock({"credits": credits}))
        plan = d6.triage()
        assert not any("operates" in step.words for step in plan.steps) and "Only surgery" in plan.warnings[0]
        d6.do(sheets.edit("Doc", {"medicine": None}))


def test_each_medics_attempt_on_the_dying_is_a_step(d6):
    d6.add("Kit", strength="2D")
    d6.do(sheets.edit("Grunt", {"first_aid": "6D"}))
    for name in ("Thannik", "Kit"):
        d6.do(wound("mortally wounded", name, dying=True))
    d6.do(sheets.edit("Doc", {"medicine": None, "first_aid": "7D", "medpacs": 0}))
    d6.do(stock.set_stock({"medpacs": 0}))
    first, second, *_ = (step.words.partition(" (")[0] for step in d6.triage().steps)
    assert (first, second) == ("Doc stabilizes Thannik", "Grunt stabilizes Kit")
