"""What Intrepid has and lusv lacks."""

from typing import TYPE_CHECKING, NoReturn


class NotOffered(AttributeError, NotImplementedError):
    """Its message names the call."""


class Offering:
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            raise NotOffered(f"lusv.intrepyd does not offer '{type(self).__name__}.{name}'")
