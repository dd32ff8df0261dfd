"""The party board."""

import pytest

from bot.simulation import words_of


async def test_the_board_gives_state_penalty_progress_and_what_is_next(rim):
    await rim.gm("wound", level="wounded twice", character="Thannik")
    await rim.gm("time advance", by="36 hours")
    assert (
        "**wounded twice** · -2D to skills\n▰▰▰▰▱▱▱▱ resting\nNext: healing roll, day 4, 08:00"
        in (await rim.cy("party")).public
    )


async def test_a_long_board_turns_pages(rim):
    rows = "".join(f"Trooper {number},2D\n" for number in range(10))
    await rim.gm("sheet import", file=("squad.csv", f"name,str\n{rows}".encode()))
    assert "page 1 of 2" in (await rim.cy("party")).public
    second = await rim.press("cy", "Next")
    assert "Trooper 9" in second.public and "Thannik" not in second.public and second.buttons == ["Previous"]


async def test_a_pinned_board_keeps_itself_current_across_a_restart(rim):
    await rim.refuses("ana", "party", "Only a GM", pin=True)
    await rim.gm("party", pin=True)
    await rim.gm("party", pin=True)
    await rim.restart()

    def board():
        [pinned] = rim.channel.pinned_messages()
        return words_of(pinned)

    await rim.gm("wound", level="wounded", character="Thannik")
    assert "**wounded**" in board()
    await rim.gm("undo")
    assert "wounded" not in board()
    await rim.gm("party", pin=False)
    assert rim.channel.pinned_messages() == []


@pytest.mark.parametrize("status", [403, 404])
async def test_a_board_that_is_out_of_reach_is_given_up_and_the_gm_is_told(rim, status):
    await rim.gm("party", pin=True)
    rim.env.inject_error("PATCH", "/channels/*/messages/*", status=status, times=None)
    await rim.ana("rest pace", pace="easy")
    await rim.env.advance_time(60)
    assert sum(request.method == "PATCH" for request in rim.env.http_requests) == 1
    assert "pinned board is gone" in (await rim.gm("time show")).private
