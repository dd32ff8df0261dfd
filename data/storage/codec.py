"""The rules' values to and from JSON."""

from typing import Any

from rules.values.limits import adapter


def dump(value: Any, kind: Any = None) -> str:
    """Encode state with its defaults written out, so that changing a default later can't change a file's meaning."""
    return adapter(kind or type(value)).dump_json(value).decode()


def dump_brief(value: Any) -> str:
    """Encode without the defaults. This suits events, whose defaults only ever mean that there is nothing to say."""
    return adapter(type(value)).dump_json(value, exclude_defaults=True).decode()


def load(text: str | bytes, kind: Any) -> Any:
    return adapter(kind).validate_json(text)


def many(kind: Any) -> Any:
    """The type of a tuple of `kind`, for a kind that is known only at run time."""
    return tuple[kind, ...]
