"""Who can treat in a ward, and with whose medpacs."""

from rules.advice.search import remembered
from rules.d6.core import skills
from rules.d6.sheet import D6Scene
from rules.d6.triage.cases import THE_PARTY, Means, Medic

ENDLESS = -1
"""The supply of a medic whose medpacs aren't counted."""


class Medics:
    def __init__(self, scene: D6Scene) -> None:
        self.scene, sheets = scene, scene.characters
        self.trained = {who for who, sheet in sheets.items() if sheet.medicine}
        self._shares = {who for who, sheet in sheets.items() if sheet.in_party and "medpacs" in scene.head.stock}
        self.endless = {who for who, sheet in sheets.items() if sheet.medpacs is None and who not in self._shares}

    def supply(self, who: int, means: Means) -> int | None:
        """Whose medpac they would use next, if there is one."""
        if who in self.endless:
            return ENDLESS
        holders = [holder for holder, _ in means.packs]
        return who if who in holders else THE_PARTY if THE_PARTY in holders and who in self._shares else None

    @remembered
    def skill(self, medic: Medic) -> tuple[float, float]:
        """The average of their first aid and of their medicine, stuns aside."""
        sheet = self.scene.characters[medic.who]
        penalty = skills.WOUND_PENALTY.get(medic.wound)
        lost = sum(a.penalty.mean for a in sheet.ailments if a.penalty) - (penalty.mean if penalty else 0)
        medicine = sheet.medicine.mean if sheet.medicine else 0
        return skills.skill(sheet, "first_aid")[1].mean + medicine - lost, medicine and medicine - lost

    def outdoes(self, one: Medic, other: Medic, means: Means) -> bool:
        """Whether there is nothing that the other could do better, or that only they could."""
        (aid, medicine), (their_aid, their_medicine) = self.skill(one), self.skill(other)
        supply, sheet = self.supply(other.who, means), self.scene.characters[one.who]
        with_packs = supply is None or (aid >= their_aid and supply == self.supply(one.who, means) and not sheet.staff)
        there = one.since <= other.since and one.until >= other.until and sheet.conscious and not sheet.stuns
        return there and with_packs and medicine >= their_medicine

    @remembered
    def useful(self, medics: tuple[Medic, ...], means: Means) -> tuple[Medic, ...]:
        kept: list[Medic] = []
        for medic in sorted(medics, key=lambda m: (-sum(self.skill(m)), m.since, -m.until, m.who)):
            able = medic.who in self.trained or self.supply(medic.who, means) is not None
            if able and not any(self.outdoes(other, medic, means) for other in kept):
                kept.append(medic)
        return tuple(kept)


def less(means: Means, holder: int, count: int = 1) -> Means:
    left = ((who, held - count * (who == holder)) for who, held in means.packs)
    return means._replace(packs=tuple((who, held) for who, held in left if held))
