"""The worst request of each kind, at its limit: how long it holds the event loop, and what a refusal adds to memory."""

import asyncio
import gc
import json
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from random import Random
from typing import Any

from benchmarks import exports
from benchmarks.figures import Figure
from benchmarks.meter import Meter, held, refused
from bot.simulation import Server, simulated, words_of
from rules.values import dice
from rules.values.gametime import Calendar
from rules.values.limits import MAX_CHARACTERS, MAX_DICE, MAX_NAME
from rules.values.refusal import Refusal

MARKS = "\u0301\u0316"
LONGEST_OPTION = 6000
"""Discord's limit on what is typed into one option."""


class Desk:
    """A GM who types commands at the real bot, with the meter running."""

    def __init__(self, server: Server) -> None:
        self.server = server

    async def do(self, command: str, /, refusal: bool = False, **options: Any) -> Any:
        result = await self.server.slash(self.server.gm, command, **options)
        message = [reply.message for reply in (result.response, *result.followups) if reply][-1]
        if words_of(message).startswith("⛔") != refusal or words_of(message).startswith("⚠️"):
            raise RuntimeError(f"/{command} answered: {words_of(message)}")
        return message

    async def meter(self, command: str, /, **options: Any) -> Meter:
        if options.get("refusal"):
            gc.collect()  # Or earlier garbage would be freed meanwhile, and hide what the refusal adds.
        with Meter() as meter:
            await self.do(command, **options)
        return meter

    def move(self) -> None:
        self.server.channel = self.server.guild.create_text_channel("table")

    async def start(self, rules: str, *sheets: str) -> None:
        self.move()
        await self.do("campaign create", name="Limits", rules=rules)
        for party in sheets:
            await self.do("sheet import", file=("party.csv", party.encode()))

    async def export(self) -> Any:
        return json.loads(await (await self.do("campaign export")).attachments[0].read())

    async def restore(self, content: bytes, refusal: bool = False) -> Meter:
        self.move()
        return await self.meter("campaign import", refusal=refusal, file=("export.json", content))

    async def read_back(self) -> list[Meter]:
        requests = [("history", {}), ("history", {"download": True}), ("campaign export", {})]
        return [await self.meter(command, **options) for command, options in requests]


@asynccontextmanager
async def _desk() -> AsyncIterator[Desk]:
    async with simulated(1) as server:
        server.env.settle_timeout = 600
        yield Desk(server)


def _hurt_rangers(count: int) -> str:
    return "name,level,con,hp,healing\n" + "".join(f"Ranger {n},1,10,1/999,0\n" for n in range(count))


async def _hurt_500_rangers(desk: Desk) -> None:
    await desk.start("rangers", _hurt_rangers(MAX_CHARACTERS))


async def _wound_500(desk: Desk) -> None:
    await desk.start("d6", "name,strength\nTrooper,2D\n")
    await desk.do("wound", level="wounded twice", character="Trooper")
    export = await desk.export()
    figures = [{"id": n + 1, "name": f"Trooper {n}", "strength": f"{n % MAX_DICE + 1}D"} for n in range(MAX_CHARACTERS)]
    await desk.restore(exports.written(export | {"characters": [export["characters"][0] | one for one in figures]}))


async def _ten_years(desk: Desk) -> AsyncIterator[Figure]:
    medics = "name,level,con,max hp,healing\n" + "".join(f"Medic {n},1,10,10,0\n" for n in range(60))
    await desk.start("rangers", _hurt_rangers(60), medics)
    for number in range(60):
        await desk.do("care give", patient=f"Ranger {number}", medic=f"Medic {number}", daily=True)
    yield held("ten years of rolled daily care for 60 characters", await desk.meter("time advance", by="10 years"))
    yield held("`/history`, its download and `/campaign export` after that", *await desk.read_back())


async def _crowds(desk: Desk) -> AsyncIterator[Figure]:
    medics = "".join(f"Medic {n},2D,{n % MAX_DICE + 1}D+{n % 3},{n % 50 + 1}D\n" for n in range(MAX_CHARACTERS - 1))
    await desk.start("d6", f"name,strength,first aid,medicine\nGiant,{MAX_DICE}D,,\n{medics}")
    await desk.do("campaign settings", wild_die="subtract")
    await desk.do("wound", level="mortally wounded", character="Giant")
    yield held("the first `/treat` among 500 medics of up to 100 dice", await desk.meter("treat", character="Giant"))

    await desk.start("rangers", _hurt_rangers(1), "name,level,con,max hp,healing\nMedic,1,10,10,5\n")
    yield held("`/prognosis` for 999 HP", await desk.meter("prognosis", character="Ranger 0"))

    requests: dict[str, dict[str, Any]] = {
        "rest pace": {"everyone": True},
        "party": {},
        "time advance": {"by": "1 month"},
        "due": {},
        "undo": {},
    }
    meters = defaultdict(list)
    for hurt_everyone, pace in ((_wound_500, "easy"), (_hurt_500_rangers, "normal")):
        await hurt_everyone(desk)
        requests["rest pace"]["pace"] = pace
        for command, options in requests.items():
            meters[command].append(await desk.meter(command, **options))
    for command in requests:
        yield held(f"`/{command}` for 500 hurt characters, in either game", *meters[command])
    export = await desk.export()
    hidden = [sheet | {"id": sheet["id"] + MAX_CHARACTERS, "hidden": True} for sheet in export["characters"]]
    meter = await desk.restore(exports.written(export | {"characters": export["characters"] + hidden}))
    yield held("import, `/history` and export of 500 visible and 500 hidden", meter, *await desk.read_back())


async def _illness(desk: Desk) -> AsyncIterator[Figure]:
    await desk.start("d6", "name,strength\n" + "".join(f"Patient {n},12D\n" for n in range(50)))
    for number in range(50):
        await desk.do("ailment add", name="Plague", character=f"Patient {number}", severity="extreme")
    yield held("a week of an extreme illness for 50 characters", await desk.meter("time advance", by="1 week"))


async def _typing(desk: Desk) -> AsyncIterator[Figure]:
    random, meters = Random(1), []
    for letters in ("ab", "\ufdfa\ufdfb", MARKS):  # Alike, eighteen times as long in their keys, and unordered.
        party = ["".join(["x", *random.choices(letters, k=MAX_NAME - 4), f"{n:03}"]) for n in range(MAX_CHARACTERS)]
        await desk.start("d6", "name,strength\n" + "".join(f"{name},2D\n" for name in party))
        for typed in (party[0][::-1], letters * (LONGEST_OPTION // 2)):
            meters.append(await desk.meter("sheet show", refusal=True, character=typed))
    yield refused("an unknown name among 500 of the longest", *meters)

    meters = []
    pieces = [*"19dD+-., ", "\ufdfa", "½", MARKS, "half a ", "and ", "years", "one "]
    for parse in (dice.parse, Calendar().parse):
        with Meter() as meter:
            for _ in range(10_000):
                length = random.choice((10, 99, LONGEST_OPTION))
                typed = "".join(random.choices(random.sample(pieces, 3), k=length))[:length]
                with suppress(Refusal):
                    await asyncio.sleep(0)
                    parse(typed)
        meters.append(meter)
    yield refused("reading 10,000 random dice codes, and as many durations", *meters)


async def measure() -> AsyncIterator[Figure]:
    for part in (_crowds, _illness, _typing, _ten_years):
        async with _desk() as desk:
            async for figure in part(desk):
                yield figure
    async for figure in exports.measure():
        yield figure
