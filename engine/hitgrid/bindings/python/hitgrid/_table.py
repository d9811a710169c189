"""Arrays of C structs, filled a column at a time."""

import functools
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ._arrays import Array, check_length, checked, choice
from ._library import Struct
from ._native import Bodies, CastFlags, Shape, Sight

CHOICES: dict[str, Any] = {"shape": Shape, "sight": Sight, "bodies": Bodies}
_FLAGS = {name: CastFlags[name.partition("_")[0].upper()].value
          for name in ("aim_x", "aim_y", "range", "caster", "mask", "above", "below")}
_ROWS_IN_CACHE = 1024


class Table(NamedTuple):
    rows: Array
    values: dict[str, Any]  # By field, as they went in.
    given: dict[str, Any]  # By field, whether each row has it.


@functools.cache
def _row_type(kind: type[Struct]) -> np.dtype[Any]:
    return np.dtype(kind)


def _flags_of(fields: Mapping[str, Any]) -> int:
    return sum({flag for name, flag in _FLAGS.items() if fields.get(name) is not None})


def flagged(kind: type[Struct], fields: Mapping[str, Any]) -> Struct:
    """One struct, with the HITGRID_HAS_ flags of the fields that are not None."""
    return kind(flags=_flags_of(fields), **fields)


def repeated(struct: Struct, count: int, columns: Mapping[str, Array] | None = None) -> Array:
    """Copies of a struct, but for the columns. Each part is finished while it is in the processor's cache."""
    whole = np.void(bytes(struct))
    memory = np.empty(count, whole.dtype)
    rows = memory.view(_row_type(type(struct)))
    fields = [(rows[name], values) for name, values in (columns or {}).items()]
    for start in range(0, count, _ROWS_IN_CACHE):
        part = slice(start, start + _ROWS_IN_CACHE)
        memory[part] = whole
        for field, values in fields:
            field[part] = values[part]
    return rows


def table(kind: type[Struct], fields: Mapping[str, Any]) -> Table:
    """Each field is an array, one value for all, or None."""
    shared: dict[str, Any] = {}
    columns: dict[str, Array] = {}
    given: dict[str, Any] = {}
    count = None
    for name, value in fields.items():
        if isinstance(value, np.ndarray) and value.ndim == 0:
            value = value.item()
        given[name] = value is not None
        if hasattr(value, "__len__") and not isinstance(value, (str, bytes)):
            if isinstance(value, np.ma.MaskedArray):
                given[name] = ~np.broadcast_to(value.mask, value.shape)
                value = np.where(given[name], value.data, 0)
            columns[name] = checked(name, _numbered(name, value), _row_type(kind)[name])
            check_length(name, columns[name], count)
            count = len(columns[name])
        elif value is not None:
            shared[name] = choice(name, value, CHOICES[name]) if name in CHOICES else value
    rows = repeated(kind(flags=_flags_of(fields), **shared), 1 if count is None else count, columns)
    for name in columns.keys() & _FLAGS.keys():
        if given[name] is not True:
            rows["flags"][~given[name]] &= ~np.uint32(_FLAGS[name])
    return Table(rows, shared | columns, given)


def _numbered(name: str, values: Any) -> Any:
    """A choice's names become numbers."""
    if name not in CHOICES or np.asarray(values).dtype.kind not in "UO":
        return values
    names, places = np.unique(np.asarray(values, str), return_inverse=True)
    return np.array([choice(name, str(word), CHOICES[name]) for word in names], np.uint32)[places]
