"""The best use of quick first aid on several dying Rangers of level 1, by brute force on a model of its own.

A patient is (HP, saves in a row, HP that first aid could still heal), or None once they are stable or dead.
"""

from functools import cache

ROUNDS = 12


def _makes(bonus, dc):
    return min(max(21 + bonus - dc, 0), 20) / 20


def _with_a_save(hp, saves, healable):
    return None if saves == 2 or hp >= 0 else (hp, saves + 1, healable)


def deaths(healing, patients):
    """Each patient's chance of death. They are given as (HP, Constitution), and the medics by their bonuses."""
    nobody = (0,) * len(patients)

    def weighed(party, who, outcomes, turn, rounds):
        risks = list(nobody)
        for chance, patient, dies in outcomes:
            later = best((*party[:who], patient, *party[who + 1 :]), turn + 1, rounds)
            risks = [risk + chance * more for risk, more in zip(risks, later, strict=True)]
            if dies:
                risks[who] += chance
        return tuple(risks)

    def aid(party, who, turn, rounds):
        hp, saves, healable = party[who]
        stabilizes, works = _makes(healing[turn], 20), _makes(healing[turn], 15)
        helped = _with_a_save(hp + healable, saves, 0)
        outcomes = [(stabilizes, None, False), (works - stabilizes, helped, False), (1 - works, party[who], False)]
        return weighed(party, who, outcomes, turn, rounds)

    def save(party, who, turn, rounds):
        hp, constitution = party[who][0], patients[who][1]
        makes, dies = _makes((constitution - 10) // 2, 10 - hp), hp - 1 < -(constitution + 1)
        outcomes = [(makes, _with_a_save(*party[who]), False), (1 - makes, None if dies else (hp - 1, 0, 1), dies)]
        return weighed(party, who, outcomes, turn, rounds)

    @cache
    def best(party, turn, rounds):
        """A round is a turn for each medic, and then a save for each patient."""
        if not (rounds and any(party)):
            return nobody
        if turn < len(healing):
            return min((aid(party, who, turn, rounds) for who, patient in enumerate(party) if patient), key=sum)
        if (who := turn - len(healing)) == len(party):
            return best(party, 0, rounds - 1)
        return save(party, who, turn, rounds) if party[who] else best(party, turn + 1, rounds)

    return best(tuple((hp, 0, 1) for hp, _ in patients), 0, ROUNDS)
