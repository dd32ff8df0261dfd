"""The party's plan. /treat, /prognosis and /triage all read this one, so they can't disagree."""

from typing import Any

from rules.advice import rehearsal
from rules.advice.adviser import Adviser
from rules.advice.model import costs
from rules.advice.model.case import Case, medics_worth_trying
from rules.advice.model.hurt_medics import HurtMedic
from rules.advice.party import choosing, claims, turns
from rules.advice.patient.patient import MOST_RATIONS, Choice, Patient
from rules.common import places
from rules.common.stock import CREDITS
from rules.engine.scene import Scene
from rules.engine.state import Character

MOST_PATIENTS = 8
"""Only this many of the worst hurt are planned for."""
SHARES_FOR_A_LIFE = 8
"""The extra shares of the budget for a patient who is sure to die untended. A lesser risk gets its part of them."""
FEWEST_SHARES = 6
"""The budget is cut into at least this many shares, so that a lone patient doesn't spend it all."""
FOR_THE_UNTENDED = 0.2
"""The fraction of the budget that may be spent on finding what happens if nothing is done."""


class Plan:
    def __init__(
        self, scene: Scene[Any], adviser: Adviser[Any], also: Character | None = None, deadline: int = 0
    ) -> None:
        """Plan for the worst hurt of the party, and `also` for this character, to be well by any `deadline`."""
        self.scene = scene = rehearsal.as_gm(scene)
        scene.characters = {who: c for who, c in scene.characters.items() if not c.foe}
        self.adviser, self.deadline = adviser, deadline if deadline >= scene.clock else 0
        self.medics = medics_worth_trying(scene)
        everyone = [Case(adviser, scene, character.id, self.medics, self.deadline) for character in scene.party()]
        hurt = sorted((case for case in everyone if case.need(scene)), key=lambda case: -case.need(scene))
        cases, self.unplanned = hurt[:MOST_PATIENTS], len(hurt[MOST_PATIENTS:])
        if also and also.id not in (case.who for case in cases):
            cases.append(Case(adviser, scene, also.id, [*self.medics, also.id], self.deadline))
        untended_budget = FOR_THE_UNTENDED * adviser.budget / max(sum(1 for one in cases if one.is_deadly(scene)), 1)
        self.patients = {case.who: Patient(case, untended_budget) for case in cases}
        """The neediest first."""
        self._in_order = sorted(self.patients.values(), key=claims.rank)
        groups = [[self.patients[one.id] for one in group] for group in places.grouped(p.sheet for p in self._in_order)]
        self._groups = {patient: group for group in groups for patient in group}
        self._share_out()
        self.for_medics = [one for patient in self.attended for one in patient.choices if one.move.for_medic]
        self._passed_over = set[Patient]()
        """The rivals whose turn it isn't."""
        self.step = self._settle(groups)
        """The choice that is advised now, if any. One to stay as they are means that they make an owed roll."""
        self.bill = sum(patient.best.bill for patient in self._in_order)
        self.left = costs.holdings(scene, adviser)[CREDITS] - self.bill
        """The credits that the plan is likely to take, and those that will be left."""

    @property
    def attended(self) -> list[Patient]:
        """Those for whom the next step is chosen. While anyone is in peril, the others have to wait."""
        everyone = list(self.patients.values())
        return [patient for patient in everyone if patient.sheet.in_peril] or everyone

    @property
    def waiting(self) -> list[Patient]:
        """Those who would have something done now, but for the step."""
        return [one for one in self.attended if one.best.move.acts and self.step and self.goes_before(one) is self.step]

    def rations(self, patient: Patient) -> int:
        """The rations to be shared where this patient is."""
        at_hand = choosing.rations_at_hand(self.scene, self.adviser, patient.sheet)
        return min(at_hand, MOST_RATIONS * len(self._groups[patient]))

    def goes_before(self, patient: Patient) -> Choice | None:
        """Another's step that this patient waits for: that of their hurt medic, or of someone who could die."""
        best, step = patient.best, self.step
        if best.move.for_medic:
            return self.as_the_medics(best)
        if not (step and step.patient is not patient and step.patient in self._groups[patient]):
            return None
        if best.move.acts:
            is_behind = patient in self._passed_over or patient not in self.attended
            return step if is_behind and best.move.occupies & step.move.occupies else None
        could_be_helped = any(move.acts for move in patient.chain.root.moves)
        return step if could_be_helped and step.move.acts and step.patient.deadly else None

    def as_the_medics(self, choice: Choice) -> Choice:
        """A choice to have a hurt medic treated, as that medic's own. For an owed roll, it's to stay as they are."""
        medic, actions = self.patients[choice.move.for_medic or 0], choice.move.attempt.actions
        return next((one for one in medic.choices if one.move.attempt.actions == actions), medic.as_they_are)

    def _settle(self, groups: list[list[Patient]]) -> Choice | None:
        """Make the patients' best choices agree about the medics, and return the step."""
        # A treatment for another's sake becomes the medic's own best choice.
        for wanted in [self.as_the_medics(one.best) for one in reversed(self.attended) if one.best.move.for_medic]:
            wanted.move.hold, wanted.rations = None, min(wanted.rations, wanted.patient.rations)
            wanted.put_first()
        for group in groups:
            if len(rivals := [patient for patient in group if patient.sheet.in_peril]) > 1:
                first = turns.share_medics(rivals)
                self._passed_over |= {one for one in rivals if one.best is not first}
        step = self._step()
        # Whoever would then use the medic whom the step treats is forecast as after it.
        for choice in (one for one in self.for_medics if self.as_the_medics(one) is step):
            medics = [move.attempt.medic.id for move, _ in choice.path[1:] if move.attempt.medic]
            if choice.move.for_medic in medics:
                choice.put_first()
        return step

    def _step(self) -> Choice | None:
        """Prisoners who can wait come last, and treatments go before courses. Given time, a medic's own goes before
        those that they give. Otherwise whoever gains most is first.
        """
        has_time = not any(patient.cannot_wait for patient in self.attended)
        needed = [self.as_the_medics(one) for one in self.for_medics if has_time]

        def order(choice: Choice) -> tuple[bool, bool, bool, float]:
            patient, waits = choice.patient, choice.move.waits
            gain = patient.need if waits else patient.as_they_are.cost - choice.cost
            return patient.cannot_wait or not patient.sheet.prisoner, not waits, choice in needed, gain

        ready = (one.best for one in self.attended if one.best.move.acts and one not in self._passed_over)
        if not (step := max(ready, key=order, default=None)):
            return next((patient.best for patient in self.attended if patient.chain.root.state.owes_a_roll), None)
        return self.as_the_medics(step) if step.move.for_medic else step

    def _share_out(self) -> None:
        """Solve the patients in order, each with what those before them leave, until nothing is promised twice."""
        medics = [HurtMedic(one.case) for one in self._in_order]
        for patient in self._in_order:
            group = self._groups[patient]
            patient.share.medics = [medic for medic in medics if medic.is_needed_by(patient.case)]
            patient.share.patients = sum(1 for one in group if claims.draws_daily(one, patient))
            claims.cut_share(patient, self._in_order, group)
            self._solve(patient)
        # A later patient may turn out to need what an earlier one counts on for a lighter wound.
        while cut := next((p for p in self._in_order if claims.cut_share(p, self._in_order, self._groups[p])), None):
            self._solve(cut)

    def _solve(self, patient: Patient) -> None:
        """Solve this patient's chain, and then share the rations between those in their place who are solved."""
        group, rations = self._groups[patient], self.rations(patient)
        left = max(self.adviser.budget - sum(one.case.work for one in self._in_order), 0)
        unsolved = sum(_shares(one) for one in self._in_order if not one.choices or one is patient)
        # A hurried second search would misjudge a risk, and only the steps after the danger lose by a cut.
        if not (patient.choices and patient.cannot_wait and patient.case.work > left):
            patient.solve(rations, _shares(patient) * min(left / unsolved, self.adviser.budget / FEWEST_SHARES))
        choosing.choose([one for one in group if one.choices or one is patient], rations)


def _shares(patient: Patient) -> float:
    """Their shares of the budget: one, and more if they could die."""
    return 1 + SHARES_FOR_A_LIFE * patient.untended.dies if patient.deadly else 1
