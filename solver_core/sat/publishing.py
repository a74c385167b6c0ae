"""Verification for a worker process that hands over each result as it comes."""

from collections.abc import Mapping, Sequence
from typing import Any

from solver_core.model import LevelAnalysis, Pack
from solver_core.sat import verify


def publish_verifications(
    pack: Pack, level_ids: Sequence[str], claimed: Mapping[str, LevelAnalysis], task: Any
) -> None:
    """`task` is a `Job` that also has a method `publish`."""
    verify(pack, level_ids, claimed=claimed, on_each=task.publish, job=task)
