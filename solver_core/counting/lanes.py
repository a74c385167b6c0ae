"""Numbers that kernels treat as one: the chances of four skills, or four limbs of a count.

numba vectorises only long loops, so lanes are written in LLVM's own terms. They compile for any
processor, and to single instructions on one with 256-bit vectors.
"""

import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model
from numpy.typing import NDArray

from solver_core.movement.step import MAX_DEGREE
from solver_core.runtime.compiled import IS_INTERPRETED, primitive

SKILL_LANES = 4
LIMB_LANES = 4
LIMB_BITS = 60
"""A stored limb may exceed this by its carry."""

_CACHE_LINE = 64
_LANE = ir.IntType(32)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"lanes({dtype})")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: Any) -> None:
        one = manager.lookup(lanes.dtype).get_value_type()
        count = SKILL_LANES if lanes.dtype == types.float64 else LIMB_LANES
        super().__init__(manager, lanes, ir.VectorType(one, count))


def zeroed_lanes(dtype: type[np.float64 | np.uint64], *shape: int) -> NDArray[Any]:
    """An array whose last axis is the lanes, none of which span two cache lines."""
    size = int(np.prod(shape))
    memory = np.zeros(size + _CACHE_LINE // 8, dtype)
    skip = -memory.ctypes.data % _CACHE_LINE // 8
    return memory[skip : skip + size].reshape(shape)


def _item_type(array: Any) -> Any:
    return _LanesType(array.dtype) if array.ndim == 2 else array.dtype


def _address(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    item = context.get_value_type(_item_type(array_type))
    data = context.make_array(array_type)(context, builder, array).data
    return builder.gep(builder.bitcast(data, item.as_pointer()), [index])


@primitive
def load(_: Any, array: Any, index: Any) -> Any:
    """The lanes of a (nodes, lanes) array, or the plain number of a flat one."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, array, *arguments), align=8)

    return _item_type(array)(array, types.intp), generate


@primitive
def store(_: Any, array: Any, index: Any, item: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, array, *arguments[:2]), align=8)

    return types.none(array, types.intp, item), generate


def _operation(emit: Callable[[Any, Any, Any], Any]) -> Callable[..., Any]:
    return primitive(
        lambda _, left, right: (
            left(left, right),
            lambda _, builder, __, pair: emit(builder, *pair),
        )
    )


def _fold(emit: Callable[[Any, Any, Any], Any]) -> Callable[..., Any]:
    """An operation on the items that `count` of the `indices` name, from `first` on.

    It is written out item by item, because LLVM leaves a loop in an inlined function rolled up
    even where its count has become a constant. Sweeps then take half as long again.
    """

    def typer(_: Any, array: Any, indices: Any, first: Any, count: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            where = context.make_array(indices)(context, builder, arguments[1]).data

            def item(number: int) -> Any:
                index = builder.gep(where, [builder.add(arguments[2], arguments[2].type(number))])
                index = builder.zext(builder.load(index), arguments[2].type)
                return builder.load(_address(context, builder, array, arguments[0], index), align=8)

            result, end = cgutils.alloca_once_value(builder, item(0)), builder.append_basic_block()
            for number in range(1, MAX_DEGREE):
                more = builder.append_basic_block()
                is_last = builder.icmp_signed("==", arguments[3], arguments[3].type(number))
                builder.cbranch(is_last, end, more)
                builder.position_at_end(more)
                builder.store(emit(builder, item(number), builder.load(result)), result)
            builder.branch(end)
            builder.position_at_end(end)
            return builder.load(result)

        return _item_type(array)(array, indices, types.intp, types.intp), generate

    return primitive(typer)


add = _operation(lambda builder, a, b: builder.fadd(a, b))
multiply = _operation(lambda builder, a, b: builder.fmul(a, b))
sum_of = _fold(lambda builder, a, b: builder.fadd(a, b))
sum_of_limbs = _fold(lambda builder, a, b: builder.add(a, b))
largest_of = _fold(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


@primitive
def carry_up(_: Any, limbs: Any, carry: Any) -> Any:
    """Move each limb's carry up one limb. Returns the limbs, and the carry out of the last."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total, vector, last = arguments[0], arguments[0].type, LIMB_LANES - 1
        kept = builder.and_(total, vector([(1 << LIMB_BITS) - 1] * LIMB_LANES))
        carries = builder.lshr(total, vector([LIMB_BITS] * LIMB_LANES))
        arriving = builder.insert_element(vector(None), arguments[1], _LANE(0))
        one_up = ir.VectorType(_LANE, LIMB_LANES)([LIMB_LANES, *range(last)])
        moved = builder.add(kept, builder.shuffle_vector(carries, arriving, one_up))
        results = moved, builder.extract_element(carries, _LANE(last))
        return context.make_tuple(builder, signature.return_type, results)

    return types.Tuple((limbs, types.int64))(limbs, types.int64), generate


def _interpreted_fold(fold: Callable[[list[float]], float]) -> Callable[..., float]:
    return lambda array, indices, first, count: fold(array[indices[first : first + count]].tolist())


if IS_INTERPRETED:  # Enough for the chance of one skill.
    load, store, add, multiply = operator.getitem, operator.setitem, operator.add, operator.mul
    # Not `sum`, which rounds differently from Python 3.12 on.
    sum_of, largest_of = _interpreted_fold(partial(reduce, operator.add)), _interpreted_fold(max)
