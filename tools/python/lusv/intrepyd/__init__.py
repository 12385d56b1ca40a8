"""The names of Intrepid's Python package, so that its programs need only their imports changed."""

from typing import NoReturn

from lusv.intrepyd import context, engine, simulator, trace
from lusv.intrepyd.context import Context
from lusv.intrepyd.engine import EngineResult
from lusv.intrepyd.lacking import NotOffered

__all__ = ["Context", "EngineResult", "NotOffered", "context", "engine", "simulator", "trace"]


def __getattr__(name: str) -> NoReturn:
    raise NotOffered(f"lusv.intrepyd does not offer '{name}'")
