"""A model checker for Lustre programs, circuits and modal logic, that checks each answer."""

from lusv import _native, modal
from lusv.circuit import (
    BOOL,
    INT,
    REAL,
    Context,
    Goal,
    Latch,
    Net,
    Op,
    Type,
    floating,
    ite,
    signed,
    unsigned,
)
from lusv.engines import BackwardReachability, Bmc, Engine, Pdr, Portfolio, Simulator
from lusv.programs import check, measure_coverage, realize, simulate, testgen
from lusv.results import (
    CircuitError,
    Coverage,
    Diagnostic,
    Error,
    InputError,
    Place,
    PropertyResult,
    Report,
    RequestError,
    Simulation,
    Verdict,
)
from lusv.trace import Trace
from lusv.values import Value

__version__ = _native.version()
__all__ = [
    "BOOL",
    "BackwardReachability",
    "Bmc",
    "CircuitError",
    "Context",
    "Coverage",
    "Diagnostic",
    "Engine",
    "Error",
    "Goal",
    "INT",
    "InputError",
    "Latch",
    "Net",
    "Op",
    "Pdr",
    "Place",
    "Portfolio",
    "PropertyResult",
    "REAL",
    "Report",
    "RequestError",
    "Simulation",
    "Simulator",
    "Trace",
    "Type",
    "Value",
    "Verdict",
    "check",
    "floating",
    "ite",
    "measure_coverage",
    "modal",
    "realize",
    "signed",
    "simulate",
    "testgen",
    "unsigned",
]
