"""An encoding as the text that model counters and SMT solvers read."""

from io import StringIO

from solver_core.runtime.job import Job
from solver_core.sat.encoding import Encoding


def to_dimacs(encoding: Encoding, job: Job | None = None) -> str:
    """DIMACS CNF. Comments name the variables of the inputs."""
    body, clauses = StringIO(), 0
    for clause in encoding.clauses(job):
        body.write(f"{' '.join(map(str, clause))} 0\n")
        clauses += 1
    comments = [*_preface(encoding), *(f"input {i.variable} {i.name}" for i in encoding.inputs)]
    head = "".join(f"c {line}\n" for line in comments)
    return f"{head}p cnf {encoding.variables} {clauses}\n{body.getvalue()}"


def to_smtlib(encoding: Encoding, job: Job | None = None) -> str:
    """An SMT-LIB 2 script."""
    head = "".join(f"; {line}\n" for line in _preface(encoding))
    return f"{head}(set-logic QF_UF)\n{smtlib_assertions(encoding, job)}(check-sat)\n"


def smtlib_assertions(encoding: Encoding, job: Job | None = None) -> str:
    """The declarations and assertions alone."""
    names = variable_names(encoding)
    # A negative literal indexes this from the end.
    literals = [*names, *(f"(not {name})" for name in reversed(names[1:]))]
    text = StringIO()
    text.writelines(f"(declare-const {name} Bool)\n" for name in names[1:])
    for clause in encoding.clauses(job):
        terms = " ".join([literals[literal] for literal in clause])
        text.write(f"(assert (or {terms}))\n" if len(clause) > 1 else f"(assert {terms})\n")
    return text.getvalue()


def variable_names(encoding: Encoding) -> list[str]:
    """By variable, so the first is unused."""
    names = [f"s{variable}" for variable in range(encoding.variables + 1)]
    for each in encoding.inputs:
        names[each.variable] = each.name
    for tick, variable in encoding.wins:
        names[variable] = f"t{tick}_won"
    return names


def _preface(encoding: Encoding) -> list[str]:
    plays = "winning plays" if encoding.wins_only else "plays"
    return [
        f"Leapcount: {encoding.subject}",
        f"The models are exactly the {plays} within a budget of {encoding.budget} ticks.",
        "The inputs, named by tick, settle every other variable.",
    ]
