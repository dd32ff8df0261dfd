"""The rules' values to and from JSON."""

from typing import Any

from rules.values.limits import adapter


def dump(value: Any, kind: Any = None) -> str:
    """For state. Defaults are written out, so that changing one later can't change what a file means."""
    return adapter(kind or type(value)).dump_json(value).decode()


def dump_brief(value: Any) -> str:
    """For events, whose defaults only ever mean that there is nothing to say."""
    return adapter(type(value)).dump_json(value, exclude_defaults=True).decode()


def load(text: str | bytes, kind: Any) -> Any:
    return adapter(kind).validate_json(text)


def many(kind: Any) -> Any:
    return tuple[kind, ...]
