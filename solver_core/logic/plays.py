"""Hands an encoding to Z3."""

import z3

from solver_core.job import Job
from solver_core.logic.checking import new_context
from solver_core.logic.counter import ModelCounter
from solver_core.logic.encoding import START, Encoding
from solver_core.logic.writers import smtlib_assertions


def play_counter(encoding: Encoding, job: Job | None = None) -> ModelCounter:
    """A counter, in a context of its own, whose variables are the encoding's inputs."""
    context = new_context()
    names = [each.name for each in encoding.inputs] or [f"s{START}"]
    counter = ModelCounter((z3.Bool(name, context) for name in names), logic="QF_FD", job=job)
    counter.add_smtlib(smtlib_assertions(encoding, job and job.silent()))
    return counter
