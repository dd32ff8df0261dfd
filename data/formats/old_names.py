"""Telling apart names that format 1 held to be different, and that now are blank or the same."""

from itertools import count

from rules.values import names
from rules.values.limits import MAX_NAME


class UniqueNames:
    """Gives each old name one that no other has. Names that matched still match, so a cure finds its ailment."""

    def __init__(self) -> None:
        self._holders: dict[str, str] = {}
        """Which old name has taken each new one. Each is in the form that its format compares names by."""
        self._renamed: dict[str, str] = {}
        self._numbers = count(2)

    def unique(self, name: str) -> str:
        if not 0 < len(name) <= MAX_NAME or name.isspace():
            return name  # Format 1 refused such a name too, so it's left for validation to refuse.
        old_key = name.casefold().replace("’", "'")
        if old_key in self._renamed:
            return self._renamed[old_key]
        stem = new = name if names.key(name) else "Unnamed"
        while self._holders.setdefault(names.key(new), old_key) != old_key:
            mark = f" ({next(self._numbers)})"
            new = names.tidy(stem[: MAX_NAME - len(mark)] + mark)
        if new != name:
            self._renamed[old_key] = new
        return new
