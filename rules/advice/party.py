"""The party's plan. /treat, /prognosis and /triage all read this one, so they can't disagree."""

from collections import defaultdict
from typing import Any

from rules.advice import choosing, queueing, rehearsal, sharing, turns
from rules.advice.adviser import Adviser
from rules.advice.case import Case, medics_worth_trying
from rules.advice.leading import Lead
from rules.advice.patient import MOST_RATIONS, Patient
from rules.common import places
from rules.engine.scene import Scene
from rules.engine.state import Character

MOST_PATIENTS = 8
FOR_A_LIFE, FEWEST_SHARES = 9, 4
"""A patient has one share of the budget, or a leader two, and the first many more if they would die unaided."""
FOR_A_RIVAL = 0.25
FOR_THE_UNAIDED = 0.3
"""What the forecasts with no help may spend besides, as a part of the budget."""
SPARE, LARGE_PARTY = 300, 7
"""The rehearsals that each search may overrun its budget by. In a party of the second many patients, it's half."""
LEAST_CHANCE, LEAST_CHANCE_FOR_A_LIFE = 0.5, 0.01
"""How likely a turn in a leader's recovery has to be, for a follower's plan to allow for it."""


class Plan:
    def __init__(self, scene: Scene[Any], adviser: Adviser[Any], also: Character | None = None) -> None:
        """It's for the worst hurt of the party, and `also` for this character."""
        self.scene = scene = rehearsal.as_gm(scene)
        scene.characters = {who: c for who, c in scene.characters.items() if not c.foe}
        medics = medics_worth_trying(scene)
        cases = [Case(adviser, scene, character.id, medics) for character in scene.party()]
        hurt = sorted((case for case in cases if case.need(scene)), key=lambda case: -case.need(scene))
        cases, self.unplanned = hurt[:MOST_PATIENTS], len(hurt[MOST_PATIENTS:])
        if also and also.id not in (case.who for case in cases):
            cases.append(Case(adviser, scene, also.id, [*medics, also.id]))
        unaided_budget = FOR_THE_UNAIDED * adviser.budget / max(sum(1 for case in cases if case.is_deadly(scene)), 1)
        spare = SPARE if len(cases) < LARGE_PARTY else SPARE / 2
        self.patients = {case.who: Patient(case, scene, unaided_budget, spare) for case in cases}
        """The neediest first."""

        by_place = defaultdict[tuple[int, ...], list[Patient]](list)
        for patient in self.patients.values():
            by_place[tuple(other.id for other in places.company(scene, patient.sheet))].append(patient)
        groups = [queueing.arrange(group) for group in by_place.values()]
        in_turn = sorted(self.patients.values(), key=lambda patient: not patient.leads)
        allowances = sharing.allowances(scene, [patient.case for patient in in_turn])

        shares = {patient: _share(patient) for patient in self.patients.values()}
        one_share = adviser.budget / max(sum(shares.values()), FEWEST_SHARES)
        for group in groups:
            rations = min(sharing.rations_at_hand(scene, adviser, group[0].sheet), MOST_RATIONS * len(group))
            in_peril = [patient for patient in group if patient.sheet.in_peril]
            rivals = in_peril if len(in_peril) > 1 else []
            for patient in group:
                lead, budget = _lead(patient, group, rations), one_share * shares[patient]
                if patient in rivals:
                    budget = max(budget, adviser.budget * FOR_A_RIVAL)
                patient.solve(lead, rations, allowances[patient.case.who], budget, patient in rivals)
            choosing.choose(group, rations, sharing.shortage(scene, adviser, rations))
            if rivals:
                turns.share(rivals)


def _share(patient: Patient) -> float:
    share = 2 if patient.leads else 1
    return share + FOR_A_LIFE * patient.unaided.dies if patient.deadly else share


def _lead(patient: Patient, group: list[Patient], rations: int) -> Lead | None:
    """The leader's share of the rations isn't known yet. It's taken to be as much as each who could die gets."""
    if not (leader := patient.leader):
        return None
    share = rations // (1 + sum(1 for one in group if one.deadly and one is not leader))
    least = LEAST_CHANCE_FOR_A_LIFE if patient.deadly else LEAST_CHANCE
    return Lead(leader.chain, min(share, MOST_RATIONS), patient.sheet.in_peril, least)
