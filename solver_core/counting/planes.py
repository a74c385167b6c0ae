"""A plane of a long integer: four 60-bit limbs that kernels add as one vector.

numba vectorises only long loops, so these three operations are written in LLVM's own terms. They
compile for any processor, and to single instructions on one with 256-bit vectors.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import models, register_model
from numpy.typing import NDArray

from solver_core.movement.step import MAX_DEGREE
from solver_core.runtime.compiled import primitive

LIMBS = 4
LIMB_BITS = 60
"""A stored limb may exceed this by its carry."""
assert MAX_DEGREE < 1 << 64 - LIMB_BITS, "the limbs of a state's moves must add up within 64 bits"

_LIMB = ir.IntType(64)
_LANE = ir.IntType(32)
_VECTOR = ir.VectorType(_LIMB, LIMBS)
_CACHE_LINE = 64


class _PlaneType(types.Type):  # type: ignore[misc]
    pass


@register_model(_PlaneType)
class _PlaneModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, plane_type: Any) -> None:
        super().__init__(manager, plane_type, _VECTOR)


_plane = _PlaneType("plane")


def zeroed_planes(*shape: int) -> NDArray[np.uint64]:
    """An array of this shape plus an axis of limbs, in which no plane spans two cache lines."""
    size = int(np.prod(shape)) * LIMBS
    memory = np.zeros(size + _CACHE_LINE // 8, np.uint64)
    skip = -memory.ctypes.data % _CACHE_LINE // 8
    return memory[skip : skip + size].reshape(*shape, LIMBS)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Of the plane that the first two arguments name: a (planes, limbs) array and an index."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    index = context.cast(builder, arguments[1], signature.args[1], types.intp)
    return builder.gep(builder.bitcast(array.data, _VECTOR.as_pointer()), [index])


@primitive
def load(_: Any, planes: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=8)

    return _plane(planes, index), generate


@primitive
def add(_: Any, left: Any, right: Any) -> Any:
    return _plane(left, right), lambda _, builder, __, arguments: builder.add(*arguments)


@primitive
def store(_: Any, planes: Any, index: Any, plane: Any, carry: Any) -> Any:
    """Store a sum, each limb's carry moved up one limb. Returns the carry out of the last."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total, carry_in = arguments[2:]
        kept = builder.and_(total, _VECTOR([(1 << LIMB_BITS) - 1] * LIMBS))
        carries = builder.lshr(total, _VECTOR([LIMB_BITS] * LIMBS))
        arriving = builder.insert_element(_VECTOR(None), carry_in, _LANE(0))
        one_up = ir.VectorType(_LANE, LIMBS)([LIMBS, *range(LIMBS - 1)])
        stored = builder.add(kept, builder.shuffle_vector(carries, arriving, one_up))
        builder.store(stored, _address(context, builder, signature, arguments), align=8)
        return builder.extract_element(carries, _LANE(LIMBS - 1))

    return types.int64(planes, index, plane, types.int64), generate
