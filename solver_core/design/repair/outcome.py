"""What a search for a repair found, and exactly how much it proved."""

from dataclasses import dataclass
from enum import StrEnum

from solver_core.design.proposal import Offer
from solver_core.design.repair.windows import Window
from solver_core.phrasing import plural


class Outcome(StrEnum):
    NOT_NEEDED = "not_needed"
    REPAIRED = "repaired"
    NONE_FOUND = "none_found"


@dataclass(frozen=True, slots=True)
class Bound:
    """Proved: no repair within `window` has fewer than `at_least` changes. It may be infinite."""

    window: Window
    at_least: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Repairs(Offer):
    """Its proposals all have one size."""

    outcome: Outcome
    bound: Bound | None = None

    @property
    def size(self) -> int:
        return self.proposals[0].difference.size if self.proposals else 0

    @property
    def proved_smallest(self) -> bool:
        """Within the window of `bound`."""
        return bool(self.proposals and self.bound and self.bound.at_least >= self.size)


def proof_text(size: int | None, bound: Bound | None, way_out: Bound | None = None) -> str:
    """What was proved, in words. `way_out` covers only repairs that add an exit to a trap."""
    if size is None:
        if bound is None:
            return "None found before the search reached its limits. One may still exist."
        if bound.at_least == float("inf"):
            return (
                "None found: proved that no change of solid tiles, platforms, spikes or enemies "
                f"within {bound.window} will do."
            )
        more = f", with {plural(int(bound.at_least), 'change')} or more" * (bound.at_least > 1)
        return f"None found within {bound.window} in the work allowed. One may still exist{more}."
    if bound and bound.at_least >= size:
        return f"Proved smallest within {bound.window}."
    if way_out and way_out.at_least >= size:
        return (
            f"Proved the smallest way out within {way_out.window}. "
            "Keeping the character out of the trap might take fewer changes."
        )
    if bound and bound.at_least > 1:
        return f"Not proved smallest: within {bound.window} it takes at least {bound.at_least:.0f}."
    return "Not proved smallest."
