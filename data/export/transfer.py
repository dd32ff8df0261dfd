"""A whole campaign as one JSON file, and back. docs/formats.md describes it."""

import asyncio
import json
from collections import Counter
from dataclasses import dataclass, field, fields
from random import Random
from typing import Annotated, Any, Generic, TypeVar, get_args

from pydantic import Field, ValidationError

from data.export import packed_history
from data.export.incoming_history import Incoming
from data.formats.reshaping import FORMAT, Upgrade
from data.history import journal
from data.history.journal import NewRow
from data.history.json_reader import NotJson, Place, Reader, chunks, load, named
from data.storage import campaigns, codec
from data.storage.connection import Connection
from rules.common.stock import CREDITS
from rules.engine import timeline
from rules.engine.game import Game
from rules.engine.state import Campaign, Character, Head, Stock
from rules.engine.state import Place as PartyPlace
from rules.games import GAMES, stage
from rules.values import names
from rules.values.copies import replace
from rules.values.limits import (
    MAX_CATALOGUE,
    MAX_CHARACTERS,
    MAX_CLOCK,
    MAX_GMS,
    DiscordId,
    Serial,
    Value,
    adapter,
    checked,
    complaint,
)
from rules.values.refusal import Refusal
from rules.values.text import NotText

MAX_BYTES = 10_000_000
"""Just under the smallest attachment limit that Discord gives a server."""
DERIVED = ("condition", "conscious", "dying")
"""Written for readers of the file. An import checks them against the rest of the sheet."""
MOST_IN_LIST = {"catalogue": MAX_CATALOGUE, "characters": 2 * MAX_CHARACTERS}

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Portable(Value, Generic[T]):
    """The settings, and the part of a campaign's head that means something on another server.

    To carry another field of `Head`, declare it here under the same name, with a default for older files.
    """

    name: names.Name
    rules: str
    clock: Annotated[int, Field(ge=0, le=MAX_CLOCK)]
    gms: Annotated[tuple[DiscordId, ...], Field(max_length=MAX_GMS)]
    deleted_hidden: Annotated[frozenset[Serial], Field(max_length=packed_history.MAX_DELETED)] = frozenset()
    place: PartyPlace | None = None
    settings: T


def _carried(source: Head | Portable[Any]) -> dict[str, Any]:
    return {one.name: getattr(source, one.name) for one in fields(Portable) if one.name != "settings"}


@dataclass(frozen=True)
class Export:
    content: bytes
    left_out: int
    """How many of the oldest history entries didn't fit."""


async def export(db: Connection, record: campaigns.Record, campaign: Campaign[Any], limit: int) -> Export:
    head = campaign.head
    portable = Portable(**_carried(head), settings=campaign.settings)
    fixed = json.loads(codec.dump(portable, Portable[GAMES[head.rules].settings]))  # type: ignore[misc]
    sheets = [await asyncio.sleep(0, _sheet(character)) for character in campaign.characters.values()]
    opening = b'{"format": %d,\n"campaign": %s,\n"catalogue": %s,\n"characters": %s,\n' % (
        FORMAT,
        json.dumps(fixed | dict(sorted(head.stock.items())), ensure_ascii=False).encode(),
        codec.dump(campaign.catalogue, campaigns.catalogue_type(head)).encode(),
        _lines(sheets),
    )
    room = min(limit, MAX_BYTES) - len(opening) - 100
    history = await packed_history.fit(journal.rows(db, record.id, record.entries + 1, backwards=True), room)
    left_out = record.entries - history.entries
    closing = b'"history_left_out": %d,\n"packed_history": %s,\n"history": %s}\n' % (
        left_out,
        _lines(history.packs),
        _lines(history.plain),
    )
    return Export(opening + closing, left_out)


def _sheet(character: Character) -> bytes:
    derived = {key: getattr(character, key) for key in ("name", *DERIVED)}
    stored = {key: value for key, value in json.loads(codec.dump(character)).items() if value is not None}
    return json.dumps(derived | stored, ensure_ascii=False).encode()


def _lines(items: list[bytes]) -> bytes:
    return b"[\n%s\n]" % b",\n".join(items)


class _NotOurs(Refusal):
    """The file isn't damaged: it is of another kind, or too new."""

    def __init__(
        self, words: str = "That file isn't a Medbay export. Make one with /campaign export, or use /sheet import."
    ) -> None:
        super().__init__(words)


@dataclass
class _File:
    """An export taken apart. Its keys come in any order, so the state stays JSON until its format is known."""

    keys: set[str] = field(default_factory=set)
    format: int | None = None
    campaign: Any = None
    lists: dict[str, list[bytes]] = field(default_factory=dict)
    history: Incoming = field(default_factory=Incoming)


async def read(content: bytes, importer: int) -> tuple[Campaign[Any], list[NewRow]]:
    """The campaign in an export, with `importer` among its GMs, and its history.

    Whatever the file holds, this works in short steps, and keeps little in memory until it has accepted it all.
    """
    file = _File()
    try:
        await _take_apart(Reader(chunks(content)), file)
        campaign = await _campaign(file, importer)
    except (_NotOurs, NotText):
        raise
    except NotJson as fault:
        raise Refusal(f"That file is damaged, or isn't JSON: {fault}") from None
    except Refusal as cause:
        if not file.keys & {"campaign", "catalogue"} and file.format is None:
            raise _NotOurs from None
        raise Refusal(f"That export is damaged, and nothing was imported: {cause}") from None
    return campaign, await file.history.rows()


async def _take_apart(reader: Reader, file: _File) -> None:
    unknown = None
    async for key in reader.members(()):
        file.keys.add(key)
        place = (key,)
        if key in MOST_IN_LIST:
            items = reader.items(place, MOST_IN_LIST[key])
            file.lists[key] = [(await reader.value(where)).encode() async for where in items]
        elif key == "history":
            await file.history.read_plain(reader, place)
        elif key == "packed_history":
            await file.history.read_packs(reader, place)
        elif key == "history_left_out":
            load(await reader.value(place), Serial, place)
        elif key == "campaign":
            file.campaign = load(await reader.value(place), Any, place)
        elif key == "format":
            file.format = _format(await reader.value(place))
        else:
            unknown = unknown or place
            await reader.value(place)
    await reader.end()
    if file.format is None or not isinstance(file.campaign, dict):
        raise _NotOurs
    if unknown:
        raise Refusal(f"{named(unknown)} isn't something that Medbay keeps.")
    if missing := sorted({*MOST_IN_LIST, "history"} - file.keys):
        raise Refusal(f"it has no {names.listed(missing)}.")


def _format(source: str) -> int:
    try:
        stated: int = load(source, int, ())
    except Refusal:
        raise _NotOurs from None
    if stated > FORMAT:
        raise _NotOurs(f"That export is from a newer Medbay. This one reads format {FORMAT}: ask its host to upgrade.")
    return stated


def _valid(value: Any, kind: Any, place: Place) -> Any:
    try:
        return adapter(kind).validate_python(value)
    except ValidationError as error:
        raise Refusal(complaint(error, place)) from None


async def _campaign(file: _File, importer: int) -> Campaign[Any]:
    game = GAMES.get(str(file.campaign.get("rules")))
    if game is None or not file.format or file.format < 1:
        raise Refusal("its format or its rules are not ones that Medbay has.")
    upgrade = Upgrade(file.format, game.key)

    raw = upgrade.campaign(file.campaign, file.history.deleted_hidden)
    stock = _valid({key: raw.pop(key) for key in game.places.stock if key in raw}, Stock, ("campaign",))
    if any(count < 0 for key, count in stock.items() if key != CREDITS):
        raise Refusal("the party's stock is below zero.")
    part: Portable[Any] = _valid(raw, Portable[game.settings], ("campaign",))  # type: ignore[name-defined]
    catalogue = []
    for index, source in enumerate(file.lists["catalogue"]):
        await asyncio.sleep(0)
        catalogue.append(_definition(source, ("catalogue", index), game, upgrade))
    characters = await _characters(file.lists["characters"], game, upgrade)

    last_id = max(file.history.last_id, *part.deleted_hidden, *(character.id for character in characters), 0)
    head = Head(**_carried(part), stock=stock, next_id=last_id + 1)
    head = checked(replace(head, gms=tuple(dict.fromkeys((*part.gms, importer)))))
    campaign = Campaign(
        head, part.settings, {c.id: c for c in sorted(characters, key=lambda c: c.id)}, tuple(catalogue)
    )
    await _require_sound(campaign, characters)
    return campaign


def _definition(source: bytes, place: Place, game: Game[Any, Any], upgrade: Upgrade) -> Any:
    """Read as the kind whose keys it has, so that a refusal names its fault and not how it differs from another."""
    raw = upgrade.definition(load(source, dict[str, Any], place))
    kinds = get_args(game.definitions) or (game.definitions,)
    return _valid(raw, max(kinds, key=lambda kind: sum(one.name in raw for one in fields(kind))), place)


async def _characters(sources: list[bytes], game: Game[Any, Any], upgrade: Upgrade) -> list[Character]:
    """The visible come first, so that none of them is renamed on account of a hidden one."""
    characters, waiting = list[Character](), list(enumerate(sources))
    for turn, (index, source) in enumerate(waiting):
        await asyncio.sleep(0)
        place = ("characters", index)
        raw = load(source, dict[str, Any], place)
        if raw.get("hidden") and turn < len(sources):
            waiting.append((index, source))
            continue
        stated = {key: raw.pop(key) for key in DERIVED if key in raw}
        character = _valid(upgrade.sheet(raw), game.sheet, place)
        if wrong := [key for key, value in stated.items() if getattr(character, key) != value]:
            raise Refusal(f"for {character.name}, {wrong[0]} doesn't match the rest of the sheet.")
        characters.append(character)
    return characters


async def _require_sound(campaign: Campaign[Any], characters: list[Character]) -> None:
    """What commands keep true, beyond the limits on single values."""
    scene, taken = stage(campaign, Random()), set[tuple[bool, str]]()
    for hidden, count in Counter(character.hidden for character in characters).items():
        if count > MAX_CHARACTERS:
            raise Refusal(f"it can hold at most {MAX_CHARACTERS} {'hidden' if hidden else 'visible'} characters.")
    if len({(type(entry), names.key(entry.name)) for entry in campaign.catalogue}) < len(campaign.catalogue):
        raise Refusal("the catalogue defines one name twice.")
    for character in characters:
        await asyncio.sleep(0)
        # A player may take a hidden character's name, since a refusal would give it away.
        name = character.hidden, names.key(character.name)
        if name in taken or campaign.characters[character.id] is not character:
            raise Refusal("two characters share a name or an id.")
        taken.add(name)
        flaw = scene.game.flaw(character, scene.clock)
        if not flaw and (due := timeline.next_due(scene, character)) and due.time < scene.clock:
            flaw = "a timer is behind the campaign's clock"
        if flaw:
            raise Refusal(f"for {character.name}, {flaw}.")
    scene.game.settings_changed(scene, scene.settings)
    if scene.replaced:
        raise Refusal(
            f"{names.listed(c.name for c in scene.replaced.values())} doesn't fit the campaign's house rules."
        )
