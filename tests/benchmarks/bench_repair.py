"""How long a repair takes, from the request to the proposals with their figures.

python -m tests.benchmarks.bench_repair
"""

import time
from dataclasses import replace

from solver_core.design.repair import make_beatable, remove_trap
from solver_core.model import Enemy, Level, Pack, Rect
from tests.benchmarks.levels import SCREEN, mario, stretched

FLAT = Level("flat", ("." * 40,) * 11 + ("." * 39 + "G",) + ("#" * 40,) * 2, start=(1, 11))


def painted(level, tile, *area):
    return level.with_tiles(dict.fromkeys(Rect(*area).cells(), tile))


def cases():
    """Each is a name, a level, a character, the repair, and the target in seconds if any."""
    roofed = replace(SCREEN, ceiling=True)
    corridor = replace(painted(FLAT, "#", 14, 0, 12, 11), ceiling=True)
    guards = (Enemy((16, 11), (19, 11), spiky=True), Enemy((22, 11), (24, 11), spiky=True))
    screens = [
        ("wall of 4", painted(SCREEN, "#", 34, 8, 2, 4), "tank"),
        ("wall of 10", painted(SCREEN, "#", 34, 2, 5, 10), "tank"),
        ("gap of 6", painted(FLAT, ".", 17, 12, 6, 2), "tank"),
        ("gap of 22", painted(FLAT, ".", 9, 12, 22, 2), "tank"),
        ("gap of 28", painted(FLAT, ".", 6, 12, 28, 2), "agile"),
        ("12 spikes", painted(FLAT, "^", 14, 11, 12, 1), "runner"),
        ("shut by a wall 3 thick", painted(roofed, "#", 34, 0, 3, 12), "agile"),
        ("2 enemies in a tunnel", replace(corridor, enemies=guards), "runner"),
    ]
    for name, level, character_id in screens:
        yield f"40×14, {name}", level, character_id, make_beatable, 3
    well = painted(painted(FLAT, "#", 0, 7, 30, 5), ".", 12, 7, 3, 5)
    yield "40×14, a trap 5 deep", replace(well, start=(1, 6)), "tank", remove_trap, None
    if level := mario():
        yield "Mario 1-1", level, "tank", make_beatable, 30
        yield "1000×14", stretched(level, 1000), "tank", make_beatable, None


def main():
    make_beatable(Pack(levels=(painted(FLAT, "#", 20, 9, 1, 3),)), "flat", "tank")  # Compiles.
    print(f"{'level':34}{'for':8}{'seconds':>8}{'CPU':>7}{'target':>7}  changes, proposals, claim")
    for name, level, character_id, repair, target in cases():
        wall, cpu = time.perf_counter(), time.process_time()
        found = repair(Pack(levels=(level,)), level.id, character_id)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        print(
            f"{name:34}{character_id:8}{wall:8.2f}{cpu:7.2f}{target or '':7}  "
            f"{found.size}, {len(found.proposals)}, {found.note}",
            flush=True,
        )


if __name__ == "__main__":
    main()
