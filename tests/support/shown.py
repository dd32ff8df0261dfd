"""Commands as a page or a reply shows them."""

import re

from tests.support.desk import Answer


def commands_in(text):
    return re.findall(r"`(/[a-z][^`/]*(?:/\d[^`]*)?)`", text)


async def run(desk, who, line):
    answer = Answer(await desk.server.type(desk.people[who], line))
    assert (answer.messages or answer.result.modal) and not answer.refused, f"{line}: {answer.text}"
    return answer
