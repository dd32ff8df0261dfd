"""A whole campaign as one JSON file, and back. docs/formats.md describes it."""

import json
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field, ValidationError

from data import campaigns, codec, journal, packed_history
from data.connection import Connection
from data.journal import Entry, Row
from data.reshaping import FORMAT, Renaming, reshape
from rules.engine import timeline
from rules.engine.state import Campaign, Character, Head
from rules.games import GAMES, stage
from rules.values import names, text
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

MAX_BYTES = 10_000_000
"""Just under the smallest attachment limit that Discord gives a server."""
DERIVED = ("condition", "conscious", "dying")
"""Written for readers of the file. An import checks them against the rest of the sheet."""

S = TypeVar("S")
E = TypeVar("E")
T = TypeVar("T")


@dataclass(frozen=True)
class Portable(Value, Generic[T]):
    """The part of a campaign's head that means something on another server."""

    name: names.Name
    rules: str
    clock: Annotated[int, Field(ge=0, le=MAX_CLOCK)]
    gms: Annotated[tuple[DiscordId, ...], Field(max_length=MAX_GMS)]
    settings: T


@dataclass(frozen=True)
class File(Value, Generic[T, S, E]):
    format: int
    campaign: Portable[T]
    catalogue: Annotated[tuple[E, ...], Field(max_length=MAX_CATALOGUE)]
    characters: Annotated[tuple[S, ...], Field(max_length=MAX_CHARACTERS)]
    history: tuple[Entry, ...]
    packed_history: tuple[str, ...] = ()
    history_left_out: Serial = 0


@dataclass(frozen=True, slots=True)
class Export:
    content: bytes
    left_out: int
    """How many of the oldest history entries didn't fit."""


async def export(db: Connection, record: campaigns.Record, campaign: Campaign[Any], limit: int) -> Export:
    head = campaign.head
    portable = Portable(head.name, head.rules, head.clock, head.gms, campaign.settings)
    sheets = [_sheet(character) for character in campaign.characters.values()]
    opening = (
        f'{{"format": {FORMAT},\n'
        f'"campaign": {codec.dump(portable, Portable[GAMES[head.rules].settings])},\n'  # type: ignore[misc]
        f'"catalogue": {codec.dump(campaign.catalogue, campaigns.catalogue_type(head))},\n'
        f'"characters": {_lines(sheets)},\n'
    )
    room = min(limit, MAX_BYTES) - len(opening.encode()) - 100
    history = await packed_history.fit(journal.scan(db, record.id, record.entries + 1), room)
    left_out = record.entries - history.entries
    closing = (
        f'"history_left_out": {left_out},\n'
        f'"packed_history": {_lines(history.packs)},\n'
        f'"history": {_lines(history.plain)}}}\n'
    )
    return Export((opening + closing).encode(), left_out)


def _sheet(character: Character) -> str:
    derived = {key: getattr(character, key) for key in ("name", *DERIVED)}
    stored = {key: value for key, value in json.loads(codec.dump(character)).items() if value is not None}
    return json.dumps(derived | stored, ensure_ascii=False)


def _lines(items: list[str]) -> str:
    return "[\n" + ",\n".join(items) + "\n]"


async def read(content: bytes, importer: int) -> tuple[Campaign[Any], list[Row]]:
    """The campaign in an export, with `importer` among its GMs, and its history."""
    raw = text.parse_json(text.decode(content))
    if not (isinstance(raw, dict) and type(raw.get("format")) is int and isinstance(raw.get("campaign"), dict)):
        raise Refusal("That file isn't a Medbay export. Make one with /campaign export, or use /sheet import.")
    if raw["format"] > FORMAT:
        raise Refusal(f"That export is from a newer Medbay. This one reads format {FORMAT}: ask its host to upgrade.")
    game = GAMES.get(str(raw["campaign"].get("rules")))
    if game is None or raw["format"] < 1:
        raise _damaged("its format or its rules are not ones that Medbay has.")
    raw["campaign"]["settings"] = reshape(raw["format"], "settings", game.key, raw["campaign"].get("settings"))
    if isinstance(sheets := raw.get("characters"), list):
        sheets[:] = [reshape(raw["format"], "sheet", game.key, sheet) for sheet in sheets]
    if raw["format"] == 1 and isinstance(sheets, list):
        renaming = Renaming()
        raw |= {key: renaming.mend(kind, raw.get(key)) for key, kind in (("campaign", "head"), ("catalogue",) * 2)}
        sheets[:] = [renaming.mend("sheet", sheet) for sheet in sheets]
    stated = [
        {key: sheet.pop(key) for key in DERIVED if key in sheet} if isinstance(sheet, dict) else {}
        for sheet in (sheets if isinstance(sheets, list) else [])
    ]
    try:
        file: File[Any, Any, Any] = adapter(File[game.settings, game.sheet, game.definitions]).validate_python(raw)  # type: ignore[name-defined]
        history, last_id = await _history(file)
    except ValidationError as error:
        raise _damaged(complaint(error)) from None
    except Refusal as refusal:
        raise _damaged(str(refusal)) from None

    part = file.campaign
    gms = tuple(dict.fromkeys((*part.gms, importer)))
    head = Head(name=part.name, rules=part.rules, clock=part.clock, gms=gms)
    head = checked(replace(head, next_id=max([last_id, *(character.id for character in file.characters)]) + 1))
    campaign = Campaign(
        head, part.settings, {c.id: c for c in sorted(file.characters, key=lambda c: c.id)}, file.catalogue
    )
    _require_sound(campaign, file, stated)
    return campaign, history


async def _history(file: File[Any, Any, Any]) -> tuple[list[Row], int]:
    """The history ready to store, and the highest character id in it, which a deleted character may hold."""
    rows, ids = list[Row](), {0}

    def keep(entries: tuple[Entry, ...]) -> None:
        rows.extend(map(journal.encode, entries))
        ids.update(who for entry in entries for event in entry.events for who in event.about)

    async for entries in packed_history.unpack(file.packed_history):
        keep(entries)
    keep(file.history)
    return rows, max(ids)


def _damaged(cause: str) -> Refusal:
    return Refusal(f"That export is damaged, and nothing was imported: {cause}")


def _require_sound(campaign: Campaign[Any], file: File[Any, Any, Any], stated: list[dict[str, Any]]) -> None:
    """What commands keep true, beyond the limits on single values."""
    scene = stage(campaign, Random())
    if not len(file.characters) == len(campaign.characters) == len({names.key(c.name) for c in file.characters}):
        raise _damaged("two characters share a name or an id.")
    if len({(type(entry), names.key(entry.name)) for entry in file.catalogue}) < len(file.catalogue):
        raise _damaged("the catalogue defines one name twice.")
    for character, said in zip(file.characters, stated, strict=True):
        flaw = scene.game.flaw(character, scene.clock)
        if not flaw and (due := timeline.next_due(scene, character)) and due.time < scene.clock:
            flaw = "a timer is behind the campaign's clock"
        if wrong := [key for key, value in said.items() if getattr(character, key) != value]:
            flaw = f"{wrong[0]} doesn't match the rest of the sheet"
        if flaw:
            raise _damaged(f"for {character.name}, {flaw}.")
