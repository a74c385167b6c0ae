"""Hands an encoding to Z3."""

import math
import time

import z3

from solver_core.runtime.job import Job
from solver_core.sat.checking import new_context
from solver_core.sat.counter import Count, ModelCounter
from solver_core.sat.encoding import START, Encoding
from solver_core.sat.writers import smtlib_assertions


def play_counter(encoding: Encoding, job: Job | None = None) -> ModelCounter:
    """A counter, in a context of its own, whose variables are the encoding's inputs."""
    context = new_context()
    names = [each.name for each in encoding.inputs] or [f"s{START}"]
    counter = ModelCounter((z3.Bool(name, context) for name in names), logic="QF_FD", job=job)
    counter.add_smtlib(smtlib_assertions(encoding, job and job.silent()))
    return counter


def count_by_first_input(
    counter: ModelCounter, encoding: Encoding, limit: int, timeout: float = math.inf
) -> Count:
    """The same as `counter.count`, but quicker: blocking clauses are dropped after each part."""
    deadline, found = time.monotonic() + timeout, 0
    firsts = zip(counter.variables, encoding.inputs, strict=False)
    for variable in (variable for variable, each in firsts if each.tick == 1):
        with counter.assuming(variable):
            part = counter.count(limit=limit - found, timeout=deadline - time.monotonic())
        found += part.models
        if not part.complete:
            return Count(found, complete=False)
    return Count(found) if encoding.inputs else counter.count()


def wins_within(encoding: Encoding, job: Job) -> tuple[bool, bool]:
    """Whether some play wins within the budget, and whether one does with a tick to spare.

    The formula must be of the winning plays. Raises `Undecided`.
    """
    counter = play_counter(encoding, job)
    context = counter.variables[0].ctx
    last_inputs = [z3.Bool(i.name, context) for i in encoding.inputs if i.tick == encoding.budget]
    at_all = counter.has_model()
    with counter.assuming(*(~each for each in last_inputs)):
        return at_all, counter.has_model()
