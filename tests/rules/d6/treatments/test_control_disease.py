import pytest

from rules.d6.harm import illness
from rules.d6.sheet import IllnessSeverity
from rules.d6.treatments.control_disease import control
from tests.support.play import ANA, total


@pytest.fixture
def d6(d6):
    d6.add("Kael", ANA, strength="30D", control="5D", alter="4D")
    return d6


def sicken(d6, who="Kael", severity="mild", name="Fever", **more):
    d6.do(illness.add(name, who, IllnessSeverity(severity), **more), faces=(6,))


@pytest.mark.parametrize(("severity", "needs"), list(zip(IllnessSeverity, (5, 10, 15, 20, 31), strict=True)))
def test_the_illness_sets_control_on_oneself_and_alter_on_another(d6, severity, needs):
    for who, expected in (("Kael", [needs]), ("Grunt", [10, needs])):
        sicken(d6, who, severity)
        d6.do(control(who, "Kael", throw=total(40), alter_throw=total(40)))
        assert [made.check.needs for made in d6.events[0].rolls] == expected


def test_the_worst_illness_ends_after_30_minutes(d6):
    sicken(d6, name="Cold")
    sicken(d6, severity="severe")
    d6.do(control("Kael", "Kael", throw=total(15)))
    d6.wait("29 minutes")
    assert len(d6["Kael"].ailments) == 2
    d6.wait("1 minute")
    assert [ailment.name for ailment in d6["Kael"].ailments] == ["Cold"]


def test_it_is_tried_once_a_day_beside_the_medics_try(d6):
    sicken(d6)
    d6.do(control("Kael", "Kael", throw=total(4)))
    d6.refuses(control("Kael", "Kael"), "once a day")
    d6.do(illness.treat("Fever", "Kael", "Doc", total(1)))
    d6.wait("1 day")
    d6.do(control("Kael", "Kael", throw=total(5)))
    d6.refuses(control("Kael", "Kael"), "under control already")


def test_it_needs_an_illness_that_surgery_is_not_needed_for(d6):
    d6.refuses(control("Kael", "Kael"), "has no illness")
    sicken(d6, needs_surgery=True)
    d6.refuses(control("Kael", "Kael"), "needs /surgery")
