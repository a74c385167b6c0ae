"""How many random cases the tests try. `LEAPCOUNT_EFFORT=20` tries 20 times as many."""

import os

from hypothesis import settings

EFFORT = int(os.environ.get("LEAPCOUNT_EFFORT", "1"))


def seeds(count):
    return range(count * EFFORT)


def examples(count):
    """Decorates a Hypothesis test."""
    return settings(max_examples=count * EFFORT)
