"""Conversions between Python, NumPy and Arrow.

`pa.array`, `pa.scalar` and `to_numpy` import pandas if it is installed, which takes longer than
reading most files.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

type Vector = np.ndarray[Any, Any]


def to_numpy(array: pa.Array) -> Vector:
    """Return a view of a numeric or boolean `array` without nulls."""
    if pa.types.is_boolean(array.type):
        return np.from_dlpack(array.cast(pa.uint8())).view(np.bool_)
    return np.from_dlpack(array)


def to_arrow(vector: Vector) -> pa.Array:
    """Return a view of a contiguous numeric `vector`."""
    return pa.Array.from_buffers(pa.from_numpy_dtype(vector.dtype), len(vector), [None, pa.py_buffer(vector)])


def create_binary_array(values: Sequence[bytes]) -> pa.Array:
    offsets = np.cumsum([0, *map(len, values)], dtype=np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(values))]
    return pa.Array.from_buffers(pa.binary(), len(values), buffers)


def concatenate_values(array: pa.Array) -> bytes:
    """Return the values of a binary or string `array`, with nothing between them."""
    _, offsets, data = array.buffers()
    start, end = np.frombuffer(offsets, np.int32)[[array.offset, array.offset + len(array)]]
    return bytes(data[start:end]) if end > start else b""
