"""Which choices a triage searches."""

from rules.advice import triage
from rules.d6.triage import plan, turns, ward
from rules.engine.reports import Topic
from rules.values.odds import percent

TOPIC = Topic(
    "triage",
    (
        triage.AIM,
        "It searches every order of medpacs, bacta and routine surgery, by the best medic for each, with waiting and "
        f"the easy pace. With up to {plan.FEW_PATIENTS} patients and {plan.FEW_MEDPACS} medpacs the plan is the best "
        "that those choices allow, unless tanks, surgery or a hospital make too many cases.",
        "Otherwise the patients are seen in turn, and the reply says that the plan may not be the best. Each gets "
        f"medpacs now, and then up to {turns.MOST_KEPT} put by, a share of the purse and a time at the tank. A new "
        "plan after each step can do better than that promises.",
    ),
    rulings=(
        "The dying come first: each round every medic tries to stabilize them. In choosing, a missed hour counts as "
        "a death, but the chances shown leave that to the GM.",
        "If the best medic is knocked out and nothing is urgent, the plan starts when they wake.",
        "Medpacs and surgery are considered now, at the same hour of each day, and at the deadline: for at least "
        f"{ward.FEWEST_DAYS} days and at most {ward.MOST_DAYS}. A tank is filled whenever it's free.",
        "It never plans debt, a restart of rest, an untrained tank, hopeless surgery, or surgery under "
        f"{percent(ward.WORTH_OPERATING)} where the patient "
        "could do without. Medicines, the Force and Character Points are left to you.",
        "Droids and the poisoned are left to /treat. The chances leave out illness and accelerated rolls, and say so.",
        "Rest alone is rest at the normal pace, with no treatment beyond any that is under way.",
    ),
    words="plan, do it, within",
)
