"""The worst request of each kind, at its limit: how long it holds the event loop, and what a refusal adds to memory."""

import asyncio
import gc
import json
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from random import Random
from time import perf_counter
from typing import Any

from benchmarks import exports
from benchmarks.figures import Figure, ms
from benchmarks.meter import Meter, held, refused
from bot.simulation import Server, simulated, words_of
from data.export import transfer
from data.export.packed_history import MAX_UNPACKED
from data.history import journal
from rules.values import dice
from rules.values.gametime import Calendar
from rules.values.limits import MAX_CHARACTERS, MAX_DICE, MAX_NAME
from rules.values.refusal import Refusal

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


async def _small_export(desk: Desk) -> Any:
    await desk.start("d6", "name,strength,first aid\nDoc,2D,5D\nThannik,3D,\n")
    await desk.do("wound", level="wounded", character="Thannik")
    await desk.do("medicine give", name="Bacta salve", patient="Thannik")
    await desk.do("medpac", patient="Thannik", medic="Doc", total=1, modifier="+1")
    return await desk.export()


async def _read_alone(files: Iterable[bytes]) -> list[Meter]:
    """Without the bot, since the simulator would keep every one of these files."""
    meters = []
    for content in files:
        with Meter() as meter, suppress(Refusal):
            await transfer.read(content, 1)
        meters.append(meter)
    return meters


async def _imports(desk: Desk) -> AsyncIterator[Figure]:
    small = await _small_export(desk)
    meters = await _read_alone(exports.stuffed(small))
    yield refused(f"reading {len(meters):,} exports with up to 10 MB of junk in one place", *meters)
    plain = [exports.with_json(small, (key,), exports.many(b"{}", exports.FULL)) for key in ("history", "characters")]
    for measure, files in (
        ("10 MB of `{}`", plain),
        ("packs of up to 100 MB of junk", exports.bad_packs(small)),
        ("100 MB of history, or 10 MB of sheets, with a fault at the end", exports.bad_at_the_end(small)),
    ):
        yield refused(f"`/campaign import` of {measure}", *[await desk.restore(file, refusal=True) for file in files])

    entry, most = small["history"][-1], MAX_UNPACKED - 100_000
    one_entry = exports.with_json(entry, ("events",), exports.many(exports.written(entry["events"][0]), most))
    packed = exports.packed(small, exports.many(exports.written(entry), most))
    for measure, content in (
        (
            "a plain 10 MB export",
            exports.with_json(small, ("history",), exports.many(exports.written(entry), exports.FULL)),
        ),
        ("100 MB of packed history", packed),
        ("one entry of 100 MB", exports.packed(small, b"[%s]" % one_entry)),
    ):
        with _writes(desk) as waits:
            yield held(f"`/campaign import` of {measure}", await desk.restore(content))
        yield Figure("Its one write, which other tables' writes wait for", ms(max(waits)))
        yield held("`/history`, its download and `/campaign export` there", *await desk.read_back())
    meter = await desk.meter("campaign import", refusal=True, file=("export.json", packed))
    yield refused("`/campaign import` of 100 MB of history, in a channel that is taken", meter)


@contextmanager
def _writes(desk: Desk) -> Iterator[list[float]]:
    """The seconds that each transaction takes."""
    writer, seconds = desk.server.bot.store.writer, list[float]()
    transact = writer.transact

    async def timed(job: Any) -> Any:
        start = perf_counter()
        try:
            return await transact(job)
        finally:
            seconds.append(perf_counter() - start)

    writer.transact = timed  # type: ignore[method-assign]
    try:
        yield seconds
    finally:
        del writer.transact


async def _ten_years(desk: Desk) -> AsyncIterator[Figure]:
    medics = "name,level,con,max hp,healing\n" + "".join(f"Medic {n},1,10,10,0\n" for n in range(60))
    await desk.start("rangers", _hurt_rangers(60), medics)
    for number in range(60):
        await desk.do("care give", patient=f"Ranger {number}", medic=f"Medic {number}", daily=True)
    yield held("ten years of rolled daily care for 60 characters", await desk.meter("time advance", by="10 years"))
    yield held("`/history`, its download and `/campaign export` after that", *await desk.read_back())
    old = exports.with_every_roll(await desk.export(), 7_600_000)
    yield held(f"importing the same in format 1, as one entry of {len(old) / 1e6:.1f} MB", await desk.restore(old))
    yield held("`/history`, its download and `/campaign export` there", *await desk.read_back())
    store = desk.server.bot.store
    campaign_id = await store.campaign_in(desk.server.channel.id)
    assert campaign_id
    with Meter() as meter:
        await anext(journal.scan(store.reader, campaign_id))
    yield held("reading that entry whole", meter)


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
    for letters in ("ab", "\ufdfa\ufdfb", exports.MARKS):  # Alike, eighteen times as long in their keys, and unordered.
        party = ["".join(["x", *random.choices(letters, k=MAX_NAME - 4), f"{n:03}"]) for n in range(MAX_CHARACTERS)]
        await desk.start("d6", "name,strength\n" + "".join(f"{name},2D\n" for name in party))
        for typed in (party[0][::-1], letters * (LONGEST_OPTION // 2)):
            meters.append(await desk.meter("sheet show", refusal=True, character=typed))
    yield refused("an unknown name among 500 of the longest", *meters)

    meters = []
    pieces = [*"19dD+-., ", "\ufdfa", "½", exports.MARKS, "half a ", "and ", "years", "one "]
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
    for part in (_crowds, _illness, _typing, _ten_years, _imports):
        async with _desk() as desk:
            async for figure in part(desk):
                yield figure
