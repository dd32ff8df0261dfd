"""Several characters named at once: `Raider 1, 2 and Guard 2-3`, or a whole group as `Troopers`."""

import re

from rules.engine.scene import Scene
from rules.engine.state import C, Several
from rules.values import names
from rules.values.limits import MAX_NAME
from rules.values.refusal import Refusal

SEPARATOR = re.compile(r"([,;&]|\band\b)", re.IGNORECASE)
NUMBERED = re.compile(r"(?:(?P<stem>.*\S) +)??#?(?P<first>[0-9]{1,6})(?: ?(?:[-–—]|to) ?(?P<last>[0-9]{1,6}))?")
MOST_TYPED = 4000


def find_several(scene: Scene[C], several: Several, most: int) -> list[C]:
    if not isinstance(several, str):
        return [scene.find(who) for who in several or [None]]
    too_many = Refusal(f"That names too many characters. The limit is {most}.")
    if len(several) > MOST_TYPED:
        raise too_many
    known, found = scene.visible(), list[C]()
    for part in _parts(several, known):
        for character in _find_part(scene, part, known, found[-1] if found else None):
            if character in found:
                raise Refusal(f"That names {character.name} twice. Name each character once.")
            if len(found) == most:
                raise too_many
            found.append(character)
    return found or [scene.find(several)]


def _parts(typed: str, known: list[C]) -> list[str]:
    """Split at each separator, except inside a name that has one, such as Smith, John."""
    pieces, parts = SEPARATOR.split(typed), []
    if len(pieces) == 1:
        return pieces
    whole_names = {_without_spaces(c.name): c.name for c in known if SEPARATOR.search(c.name)}
    while pieces:
        sizes = range(min(len(pieces), MAX_NAME), 1, -1) if whole_names else ()
        size = next((n for n in sizes if _without_spaces("".join(pieces[:n])) in whole_names), 1)
        parts.append(whole_names.get(_without_spaces("".join(pieces[:size])), pieces[0]))
        pieces = pieces[size:]
    return [part for part in parts if part.strip() and not SEPARATOR.fullmatch(part)]


def _without_spaces(name: str) -> str:
    return names.key(name).replace(" ", "")


def _find_part(scene: Scene[C], typed: str, known: list[C], previous: C | None) -> list[C]:
    """The characters that one part names. A bare number continues the `previous` name, as in Raider 1, 2."""
    numbered = NUMBERED.fullmatch(names.key(typed))
    if numbered and not numbered["stem"] and previous:
        return _by_number(_stem(previous.name) or previous.name, numbered, known)
    if exact := names.exact(typed, known):
        return [exact]
    if numbered and not numbered["stem"]:
        raise Refusal("A number needs a name before it, as in Raider 1, 2.")
    if group := [c for c in known if c.foe and _is_form_of(typed, c.foe.group)]:
        return group
    if numbered:
        stems = {names.key(stem): stem for c in known if (stem := _stem(c.name))}
        same = [stem for stem in stems.values() if _is_form_of(numbered["stem"], stem)]
        if len(fitting := same or names.containing(numbered["stem"], stems.values())) == 1:
            return _by_number(fitting[0], numbered, known)
    return [scene.find(typed)]


def _stem(name: str) -> str | None:
    """A numbered name without its number: Raider, for Raider 3."""
    numbered = NUMBERED.fullmatch(name)
    return numbered["stem"] if numbered else None


def _is_form_of(typed: str, name: str) -> bool:
    """Whether they are the same word, in the singular or the plural."""
    short, long = sorted((names.key(typed), names.key(name)), key=len)
    plurals = (f"{short}s", f"{short}es", re.sub("y$", "ies", short), re.sub("f$", "ves", short))
    return long.replace("men", "man") in (form.replace("men", "man") for form in (short, *plurals))


def _by_number(stem: str, numbered: re.Match[str], known: list[C]) -> list[C]:
    first, last = sorted((int(numbered["first"]), int(numbered["last"] or numbered["first"])))
    by_name, found = {names.key(c.name): c for c in known}, []
    for number in range(first, last + 1):
        if not (character := by_name.get(names.key(f"{stem} {number}"))):
            raise Refusal(f"There is no {stem} {number}. A number belongs to the name before it.")
        found.append(character)
    return found
