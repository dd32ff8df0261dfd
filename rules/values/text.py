"""Files that people bring, as text or JSON."""

from typing import Any

from pydantic_core import from_json

from rules.values.refusal import Refusal


class NotText(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That file isn't UTF-8 text. Save it again as UTF-8 (in Excel, “CSV UTF-8”), and try once more."
        )


def decode(content: bytes) -> str:
    """UTF-8, with or without a byte order mark. Any other encoding would be a guess, and guesses garble names."""
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise NotText from None


def parse_json(source: str) -> Any:
    try:
        return from_json(source)
    except ValueError as error:
        raise Refusal(f"That file is damaged, or isn't JSON: {error}.") from None
