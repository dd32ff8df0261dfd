"""Work that can take long yields now and then, so that its caller can serve other tables."""

from collections.abc import Generator

from typing_extensions import TypeVar

T = TypeVar("T", default=None)

Steps = Generator[None, None, T]


def at_once(steps: Steps[T]) -> T:
    """The result of work that is known to be short."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
