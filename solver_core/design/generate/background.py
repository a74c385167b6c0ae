"""The search as a task for another process. The one that asks for it need not import numba."""

from typing import Any

from solver_core.design.generate.outcome import Generation
from solver_core.design.generate.settings import GeneratorSettings


def generate_and_publish(brief: GeneratorSettings, task: Any) -> Generation:
    """`task` is a `Job` whose `publish` method takes the best levels so far."""
    from solver_core.design.generate.search import generate_levels

    return generate_levels(brief, on_round=task.publish, job=task)
