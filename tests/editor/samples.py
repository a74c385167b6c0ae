import math

from solver_core.model import Cause, Level, Result, Status

BLOCKED = Result(status=Status.UNBEATABLE, cause=Cause.TERRAIN, clear={0.25: 0.0})


def pit(id_, width=0, **settings):
    floor = "#" * 5 + "." * width + "#" * (15 - width)
    return Level(id_, ("." * 20,) * 5 + ("." * 18 + "G.", floor), start=(1, 5), **settings)


def beatable(clear, winning=1000):
    return Result(
        status=Status.OK,
        fewest_moves=20,
        clear={0.25: clear},
        winning=winning,
        total=winning * 4,
        log_winning=math.log10(winning),
        log_total=math.log10(winning * 4),
    )


def touch(document):
    """Make an edit, of no matter what."""
    document.edit_level(
        "Coin", document.level.with_tiles({(len(document.level.find("o")), 0): "o"})
    )
