"""Arrays of C structs, filled a column at a time."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ._arrays import Array, check_length, checked, choice
from ._library import Struct
from ._native import Bodies, CastFlags, Shape, Sight

CHOICES: dict[str, Any] = {"shape": Shape, "sight": Sight, "bodies": Bodies}
_FLAGS = {"aim_x": CastFlags.AIM, "aim_y": CastFlags.AIM, "range": CastFlags.RANGE,
          "caster": CastFlags.CASTER, "mask": CastFlags.MASK, "above": CastFlags.ABOVE,
          "below": CastFlags.BELOW}
_ROWS: dict[type[Struct], np.dtype[Any]] = {}


def flagged(kind: type[Struct], fields: Mapping[str, Any]) -> Struct:
    """One struct, with the HITGRID_HAS_ flags of the fields that are not None."""
    return kind(flags=sum({flag for name, flag in _FLAGS.items() if fields.get(name) is not None}), **fields)


def repeated(struct: Struct, count: int) -> Array:
    if type(struct) not in _ROWS:
        _ROWS[type(struct)] = np.dtype(type(struct))
    rows = np.empty(count, _ROWS[type(struct)])
    rows.view(np.uint8).reshape(count, rows.itemsize)[:] = np.frombuffer(bytes(struct), np.uint8)
    return rows


def table(kind: type[Struct], fields: Mapping[str, Any]) -> tuple[Array, dict[str, Any]]:
    """Each field is an array, one value for all, or None. Also tells, by field, which rows were given it."""
    shared, columns = {}, {}
    for name, value in fields.items():
        if isinstance(value, np.ndarray) and value.ndim == 0:
            value = value.item()
        if hasattr(value, "__len__") and not isinstance(value, (str, bytes)):
            columns[name] = value
        elif value is not None:
            shared[name] = choice(name, value, CHOICES[name]) if name in CHOICES else value
    struct: Any = flagged(kind, shared)
    struct.flags |= sum({flag for name, flag in _FLAGS.items() if name in columns})
    rows = repeated(struct, len(next(iter(columns.values()))) if columns else 1)
    given = {name: _fill(rows, name, values) for name, values in columns.items()}
    return rows, {name: given.get(name, name in shared) for name in fields}


def _fill(rows: Array, name: str, values: Any) -> Any:
    absent = None
    if isinstance(values, np.ma.MaskedArray):
        absent, values = np.broadcast_to(values.mask, values.shape), np.where(values.mask, 0, values.data)
    if name in CHOICES and np.asarray(values).dtype.kind in "UO":
        names, places = np.unique(np.asarray(values, str), return_inverse=True)
        values = np.array([choice(name, str(word), CHOICES[name]) for word in names], np.uint32)[places]
    array = checked(name, values, rows.dtype[name])
    check_length(name, array, len(rows))
    rows[name] = array
    if absent is None:
        return True
    rows["flags"][absent] &= ~np.uint32(_FLAGS.get(name, 0))
    return ~absent
