"""A changed copy of a value. Values are frozen, so this is how every rule changes one."""

from typing import TYPE_CHECKING, TypeVar

__all__ = ["replace", "without_one"]

T = TypeVar("T")

if TYPE_CHECKING:
    from dataclasses import replace  # noqa: TID251 - mypy checks the changes against the fields under this name only.
else:

    def replace(value, /, **changes):
        """A quicker `dataclasses.replace`, which sets fields one by one and took a third of a long jump's time."""
        fields = value.__dict__ | changes
        if len(fields) > len(value.__dict__):
            raise TypeError(f"{type(value).__name__} lacks one of {', '.join(changes)}")
        copy = object.__new__(type(value))
        object.__setattr__(copy, "__dict__", fields)
        return copy


def without_one(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """The items without the first that equals `item`."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]
