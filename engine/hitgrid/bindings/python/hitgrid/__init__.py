"""Exact, fast hit tests, walls and areas for game servers. Angles are degrees: 0 is +x and 90 is +y."""

from . import _native
from ._agents import Agent, Agents
from ._areas import Area, AreaLists, Areas, AreaTracker
from ._audit import AuditError, Fault, audit, probes
from ._casts import Cast, Casts, gap
from ._effects import Effects
from ._events import Events
from ._formation import formation_assign, formation_slots
from ._hits import Hits
from ._index import AgentIndex, Ruling, Rulings
from ._interest import Interest, Observers
from ._library import ClosedError, Error, InputError
from ._native import (NO_SLOT, NO_WALL, Algorithm, BakeRule, Blocks, Bodies, Lines, Outline, Pattern, Reason,
                      Shape, Sight)
from ._shots import Flight, Shot, Touch, advance
from ._slot_map import SlotMap
from ._stencil import Method, Stencil
from ._walls import WallHit, WallHits, Walls

__all__ = [
    "NO_SLOT", "NO_WALL", "Agent", "AgentIndex", "Agents", "Algorithm", "Area", "AreaLists", "AreaTracker",
    "Areas", "AuditError", "BakeRule", "Blocks", "Bodies", "Cast", "Casts", "ClosedError", "Effects", "Error",
    "Events", "Fault", "Flight", "Hits", "InputError", "Interest", "Lines", "Method", "Observers", "Outline",
    "Pattern", "Reason", "Ruling", "Rulings", "Shape", "Shot", "Sight", "SlotMap", "Stencil", "Touch",
    "WallHit", "WallHits", "Walls", "advance", "audit", "formation_assign", "formation_slots", "gap",
    "probes",
]
__version__: str = _native.release().decode()

if _native.interface_version() != _native.INTERFACE_VERSION:
    raise ImportError(f"the hitgrid library has interface {_native.interface_version()}, "
                      f"but this package needs {_native.INTERFACE_VERSION}")

# Tracebacks and pickles then give the public name.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
