"""Commands as a page or a reply shows them."""

import re

from bot.simulation import words_of
from tests.support.desk import Answer


def commands_in(text):
    return re.findall(r"`(/[a-z][^`/]*(?:/\d[^`]*)?)`", text)


async def run(desk, who, line):
    answer = Answer(await desk.server.type(desk.people[who], line))
    assert (answer.messages or answer.result.modal) and not answer.refused, f"{line}: {answer.text}"
    return answer


async def all_of_help(desk, who):
    first = (await desk.type(who, "help")).private
    await desk.press(who, "More")
    second = words_of(desk.channel.history(viewer=desk.people[who])[-1])
    assert second.startswith("More")
    return commands_in(first) + commands_in(second)
