"""A reply that takes longer than Discord waits. Another program holds the database, so the command can't finish."""

from tests.wire.server import DEFERRED, EPHEMERAL, Refused


def audiences(asked):
    return ["private" if message.get("flags", 0) & EPHEMERAL else "public" for message in asked.messages]


async def test_the_deferral_is_edited_into_a_public_reply(hurt):
    asked = await hurt.slowly("time advance", by="1 day")
    await hurt.until(lambda: asked.messages)
    assert asked.response == DEFERRED and audiences(asked) == ["public"] and "day 2" in str(asked.messages)
    assert hurt.discord.calls[-2:] == ["respond", "edit_original"]


async def test_a_command_that_may_hold_a_secret_is_never_deferred_in_public(hurt):
    asked = await hurt.slowly("sheet d6", name="Inquisitor", strength="4D", hidden=True)
    await hurt.until(lambda: asked.messages)
    assert asked.response == DEFERRED and audiences(asked) == ["private"] and "Inquisitor" in str(asked.messages)


async def test_what_is_private_stays_out_of_a_public_deferral_whose_edit_was_refused(hurt):
    hurt.discord.faults["edit_original"] = [Refused(400, 240000)]
    asked = await hurt.slowly("time advance", by="1 day")
    await hurt.until(lambda: len(asked.messages) == 2)
    assert audiences(asked) == ["public", "private"] and asked.messages[0]["content"] == "Answered privately."
    assert "couldn't be sent" in asked.messages[1]["content"]
