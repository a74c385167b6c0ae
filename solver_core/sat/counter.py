"""Counts the models of Z3 constraints by finding one, blocking it and asking again."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

import z3

from solver_core.errors import InvalidValueError
from solver_core.runtime.job import Job
from solver_core.sat.checking import Checker, Undecided


class Count(NamedTuple):
    models: int
    complete: bool = True
    """False when a limit or time-out cut the count short, so that there may be more."""

    def __str__(self) -> str:
        return f"{self.models:,}" if self.complete else f"at least {self.models:,}"


class ModelCounter:
    """Counts the assignments to `variables` that some model of the constraints agrees with.

    Other variables do not tell models apart. A counted variable that no constraint mentions takes
    each of its values. All terms must come from one context, used by one thread at a time.

    Args:
        variables: Z3 constants of any sort.
        constraints: The first constraints; `add` takes more.
        logic: Picks one of Z3's solvers. "QF_FD" is the quickest for Booleans and bit-vectors.
        job: Cancels any count with `Cancelled`.
    """

    def __init__(
        self,
        variables: Iterable[z3.ExprRef],
        constraints: Iterable[z3.BoolRef] = (),
        *,
        logic: str | None = None,
        job: Job | None = None,
    ) -> None:
        self.variables = tuple(variables)
        if not self.variables:
            raise InvalidValueError("a count needs at least one variable")
        context = self.variables[0].ctx
        self._solver = z3.SolverFor(logic, ctx=context) if logic else z3.SimpleSolver(context)
        self._checker = Checker(self._solver, job or Job())
        self.add(*constraints)

    def add(self, *constraints: z3.BoolRef) -> None:
        self._solver.add(*constraints)

    def add_smtlib(self, text: str) -> None:
        """Add the assertions of an SMT-LIB script: far quicker than building many terms."""
        self._solver.from_string(text)

    @contextmanager
    def assuming(self, *constraints: z3.BoolRef) -> Iterator[None]:
        """Further constraints for the length of a `with` block, for sub-counts."""
        self._solver.push()
        try:
            self.add(*constraints)
            yield
        finally:
            self._solver.pop()

    def has_model(self) -> bool:
        """Raises `Undecided`."""
        return self._checker.satisfiable()

    def count(self, *, limit: int | None = None, timeout: float = math.inf) -> Count:
        """Count up to `limit` models, for up to `timeout` seconds. It can be asked again."""
        found = 0

        def tally(_: z3.ModelRef) -> None:
            nonlocal found
            found += 1

        try:
            complete = self._visit_models(tally, limit, time.monotonic() + timeout)
        except Undecided:
            complete = False
        return Count(found, complete)

    def models(self, *, limit: int | None = None) -> list[dict[str, Any]]:
        """Up to `limit` models as plain values, by variable name. Raises `Undecided`."""
        found: list[dict[str, Any]] = []
        names = [(each.decl().name(), each) for each in self.variables]

        def keep(model: z3.ModelRef) -> None:
            found.append({name: _plain(model, each) for name, each in names})

        self._visit_models(keep, limit, math.inf)
        return found

    @cached_property
    def _blocker(self) -> "_Blocker":
        return _Blocker(self.variables)

    def _visit_models(
        self, visit: Callable[[z3.ModelRef], None], limit: int | None, deadline: float
    ) -> bool:
        """Returns whether every model was visited."""
        solver = self._solver

        def block_each() -> bool:
            visited = 0
            while self._checker.check():
                if visited == limit:
                    return False
                visit(model := solver.model())
                visited += 1
                clause = self._blocker.clause_against(model)
                z3.Z3_solver_assert(solver.ctx.ref(), solver.solver, clause.ast)
            return True

        with self.assuming():
            return self._checker.watch(block_each, deadline)


class _Blocker:
    """Builds the clause that rules out one model.

    Z3 leaves out of a model the variables that it did not need. They are given values first
    ("completed"), or one clause would rule out many models.
    """

    def __init__(self, variables: tuple[z3.ExprRef, ...]) -> None:
        self._context = context = variables[0].ctx
        self._others = [each for each in variables if not z3.is_bool(each)]
        booleans = [each for each in variables if z3.is_bool(each)]
        self._literals = [(each, z3.Not(each)) for each in booleans]
        # A call into Z3 is slow, so all the Booleans are read at once, as the bits of one number.
        one, zero = (z3.BitVecVal(bit, 1, context) for bit in (1, 0))
        bits = [
            z3.BitVecRef(z3.Z3_mk_ite(context.ref(), each.ast, one.ast, zero.ast), context)
            for each in booleans
        ]
        self._bits = z3.Concat(one, one, *bits)  # `Concat` needs at least two arguments.

    def clause_against(self, model: z3.ModelRef) -> z3.BoolRef:
        bits = model.eval(self._bits, model_completion=True).as_binary_string()[2:]
        differences = [pair[bit == "1"] for pair, bit in zip(self._literals, bits, strict=True)]
        differences += [each != model.eval(each, model_completion=True) for each in self._others]
        terms = (z3.Ast * len(differences))(*(each.ast for each in differences))
        return z3.BoolRef(z3.Z3_mk_or(self._context.ref(), len(terms), terms), self._context)


def _plain(model: z3.ModelRef, variable: z3.ExprRef) -> bool | int | str:
    value = model.eval(variable, model_completion=True)
    if z3.is_bool(value):
        return bool(z3.is_true(value))
    return int(value.as_long()) if z3.is_int_value(value) or z3.is_bv_value(value) else str(value)
