"""Which items of a changed list are the old ones."""

from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest


def paired(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[int | None, ...]]:
    """Old and new indexes, in order. The old is None for an added item, the new for a removed."""
    for _, *ends in SequenceMatcher(None, old, new).get_opcodes():
        yield from zip_longest(range(*ends[:2]), range(*ends[2:]))
