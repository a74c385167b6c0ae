"""Counters that several threads' kernels can read and change at once.

A thread that sees a counter's new value also sees all that was written before it changed.
"""

from typing import Any

import numpy as np
from numba import types
from numpy.typing import NDArray

from solver_core.runtime.compiled import IS_INTERPRETED, primitive

Counters = NDArray[np.int64]

_SPACING = 16
"""Each counter has a pair of cache lines to itself, so that cores do not fight over them."""


def new_counters(count: int) -> Counters:
    return np.zeros((count, _SPACING), np.int64)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    counters = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(counters.data, [builder.mul(arguments[1], arguments[1].type(_SPACING))])


@primitive
def read(_: Any, counters: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load_atomic(_address(context, builder, signature, arguments), "acquire", 8)

    return types.int64(counters, types.int64), generate


@primitive
def increment(_: Any, counters: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments)
        builder.atomic_rmw("add", address, context.get_constant(types.int64, 1), "acq_rel")

    return types.none(counters, types.int64), generate


@primitive
def increment_from(_: Any, counters: Any, index: Any, expected: Any) -> Any:
    """Add one only if the counter has the expected value. Returns whether it had."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address, old = _address(context, builder, signature, arguments), arguments[2]
        outcome = builder.cmpxchg(address, old, builder.add(old, old.type(1)), "acq_rel", "acquire")
        return builder.extract_value(outcome, 1)

    return types.boolean(counters, types.int64, types.int64), generate


def _increment_alone(counters: Counters, index: int, *_: int) -> bool:
    counters[index, 0] += 1
    return True


if IS_INTERPRETED:  # Enough for one thread.
    read = lambda counters, index: int(counters[index, 0])  # noqa: E731
    increment = increment_from = _increment_alone
