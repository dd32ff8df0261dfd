"""Files that people bring, as text or JSON."""

from typing import Any

from pydantic_core import from_json

from rules.values.refusal import Refusal


def decode(content: bytes) -> str:
    """Read UTF-8, with or without a byte order mark. Other encodings are refused, since a guess can garble names."""
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        advice = "Save it again as UTF-8 (in Excel, “CSV UTF-8”), and try once more."
        raise Refusal(f"That file isn't UTF-8 text. {advice}") from None


def parse_json(source: str | bytes) -> Any:
    try:
        return from_json(source)
    except ValueError as error:
        raise Refusal(f"That file is damaged, or isn't JSON: {error}.") from None
