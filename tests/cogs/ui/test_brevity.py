"""An ordinary turn is read in a moment, and still shows every die."""

import pytest

from tests.support.play import Loaded

FOES = {"d6": {"strength": "2D", "armor": "+1D"}, "rangers": {"max_hp": 12}}
SIX = ", ".join(f"Trooper {number}" for number in range(1, 7))


def words(answer):
    return sum(any(map(str.isalnum, word)) for word in answer.public.split())


def shown(answer):
    return answer.public.replace("\\", "").replace("**", "").splitlines()


@pytest.mark.parametrize(
    ("table", "hero", "skill", "weapon"), [("d6", "Thannik", "5D+1", "5D"), ("rangers", "Vex", "1d20+4", "3d6+2")]
)
async def test_an_ordinary_turn_keeps_to_its_words_whatever_the_dice(desk, table, hero, skill, weapon):
    await desk.gm("campaign create", name="Ours", rules=table)
    figures = {"strength": "3D", "armor": "+1D"} if table == "d6" else {"level": 5, "constitution": 14, "max_hp": 12}
    await desk.ana(f"sheet {table}", name=hero, **figures)
    await desk.gm("foes add", name="Trooper", count=6, **FOES[table])
    assert words(await desk.gm("round")) <= 10
    for _ in range(15):
        assert words(await desk.gm("check", dice=skill, character=hero)) <= 16
        for target, most in (("Trooper 1", 26), (hero, 36)):
            assert words(hit := await desk.gm("damage", amount=weapon, character=target)) <= most, hit.public
            await desk.gm("undo")
        grenade = await desk.gm("damage", amount=weapon, character=SIX)
        assert len(shown(grenade)) <= 9 and words(grenade) <= 80 and grenade.public.count(weapon) == 1
        await desk.gm("undo")


async def test_a_wound_shows_every_die_and_says_what_it_does_now_with_no_date(rim):
    rim.server.bot.dice = Loaded(6, 2, 1, 4, 1, 2, 6)
    assert shown(await rim.ana("damage", amount="3D+1")) == [
        "🩸 Thannik is wounded",
        "-# Damage 3D+1: [6+2] 1 4 +1 = 14 · Strength 3D: [1] 2 6 = 9, complication · margin 5",
        "Prone, no more actions this round, -1D.",
    ]


async def test_a_knock_outs_minutes_are_one_number(rim):
    rim.server.bot.dice = Loaded(*[3] * 10)
    assert shown(await rim.gm("damage", amount="20", character="Thannik", total=10))[1:] == [
        "-# Strength 3D. Entered: 10 · damage 20, margin 10",
        "Out for 30 minutes.",
    ]


async def test_a_grenade_gives_its_dice_once_and_each_effect_once(rim):
    await rim.gm("foes add", name="Trooper", count=3, strength="1D")
    rim.server.bot.dice = Loaded(4, 5, 2, 4, 3, 5, 5, 5)
    assert shown(await rim.gm("damage", amount="2D", character="Trooper 1, Trooper 2, Trooper 3, Thannik")) == [
        "💥 Damage 2D: [4] 5 = 9",
        "🩸 Trooper 1 is wounded (Strength 2), Trooper 2 is wounded (Strength 4), Trooper 3 is wounded (Strength 3). "
        "Prone, no more actions this round, -1D.",
        "📋 Thannik shrugs off a hit (Strength 3D: [5] 5 5 = 15)",
    ]


async def test_two_rolls_that_fall_alike_are_not_taken_for_a_grenade(frontier):
    frontier.server.bot.dice = Loaded(3, 3)
    assert "💥" not in (await frontier.gm("damage", amount="1d6/1d6", character="Vex, Doc")).public


async def test_a_hit_on_the_dying_says_how_they_stand(rim):
    await rim.gm("wound", level="mortally wounded", dying=True, character="Thannik")
    await rim.gm("round", count=2)
    hit = await rim.gm("damage", amount="15", character="Thannik", total=10)
    assert "is dying" in hit.public and "2.8%" in hit.public


async def test_a_jump_and_a_reminder_are_dated(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    jump = await rim.gm("time advance", by="3 days")
    [reminder] = rim.reminders()
    assert shown(jump)[-1] == reminder.embeds[0].footer.text == "Outer Rim · day 4, 08:00"


async def test_one_pip_has_its_sign(rim):
    assert "armor +1 " in (await rim.cy("sheet d6", name="Kessa", strength="2D", armor="+1")).public
