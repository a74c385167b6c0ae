"""The verdict and reach of a 500×300 world with three keys, in processor time."""

import random
import time

from solver_core import STARTER_CHARACTERS, Enemy, Level
from solver_core.analysis.character_analysis import CharacterAnalysis, NoPlaysError
from solver_core.analysis.reach import find_reach
from solver_core.counting.solver import LevelSolver
from solver_core.runtime.job import Job

ROOM_WIDTH, ROOM_HEIGHT, ACROSS, DOWN = 25, 15, 20, 20


def world():
    """400 rooms, joined by doorways and ladders. Each key opens the next quarter of them."""
    chance, enemies = random.Random(1), []
    cells = [["#"] * (ROOM_WIDTH * ACROSS) for _ in range(ROOM_HEIGHT * DOWN)]

    def fill(tile, left, top, width, height):
        for row in cells[top : top + height]:
            row[left : left + width] = tile * width

    for room in range(ACROSS * DOWN):
        column, left, top = room % ACROSS, room % ACROSS * ROOM_WIDTH, room // ACROSS * ROOM_HEIGHT
        floor = top + ROOM_HEIGHT - 2
        fill(".", left + 1, top + 1, ROOM_WIDTH - 2, ROOM_HEIGHT - 3)
        for height in (3, 6, 9):
            fill(chance.choice("#="), left + chance.randrange(4, 16), floor - height, 5, 1)
        if column:
            fill(".ABC"[column // 5] if column % 5 == 0 else ".", left - 1, floor - 2, 2, 2)
        if top and column % 5 == 2:
            fill("H", left + 2, top - 2, 1, ROOM_HEIGHT)
        if chance.random() < 0.25:
            enemies.append(Enemy((left + 8, floor - 1), (left + 14, floor - 1)))
    for tile, x, y in (("a", 70, 297), ("b", 200, 12), ("c", 320, 297), ("G", 490, 12)):
        cells[y][x] = tile
    return Level("world", ["".join(row) for row in cells], start=(3, 12), enemies=enemies)


def main():
    level = world()
    for character in STARTER_CHARACTERS:
        for _ in range(2):  # The first run loads the kernels.
            began, solver = time.process_time(), LevelSolver(level, [character])
            try:
                analysis = CharacterAnalysis(solver, character.id, Job())
            except NoPlaysError as error:
                print(f"{character.id}: {error.status} after {time.process_time() - began:.2f} s")
                break
            decided = time.process_time()
            find_reach(analysis, Job())
            report = (
                f"{character.id}: {len(analysis.graph.states):,} states, {analysis.result.status}"
                f" after {decided - began:.2f} s, reach {time.process_time() - decided:.2f} s later"
            )
        else:
            print(report, flush=True)


if __name__ == "__main__":
    main()
