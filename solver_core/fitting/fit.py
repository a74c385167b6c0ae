"""Fits a character to its physics, and says how closely the grid follows them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver_core.fitting.arcs import grid_gaps, with_arcs
from solver_core.fitting.trajectory import MARGIN, Trajectory, whole
from solver_core.model import Character, Physics
from solver_core.model.character import MAX_ARC_ROWS, MAX_ARC_TICKS, MAX_SPEED
from solver_core.phrasing import listed, plural

FITTED_TRAITS = ("speed", "width", "height", "rise", "descent", "air_rise")
_NOTICEABLE = 0.05
"""In tiles."""


class FittedReach(NamedTuple):
    """A height or a gap, in tiles."""

    true: float
    grid: int

    @property
    def error(self) -> int:
        """How much farther the grid reaches than the truth, rounded down."""
        return self.grid - whole(self.true)

    @property
    def true_text(self) -> str:
        """Rounded down, so that 4.999 does not read as 5.00 beside a 4."""
        return f"{whole(self.true * 100) / 100:.2f}"

    @property
    def marginal(self) -> str:
        """Such as "just makes 4" or "just misses 5". Empty if neither is within `MARGIN`."""
        made = whole(self.true)
        if made and whole(self.true - MARGIN) < made:
            return f"just makes {made}"
        return f"just misses {made + 1}" if whole(self.true + MARGIN) > made else ""


@dataclass(frozen=True, slots=True)
class JumpTable:
    """What a running jump and `air_jumps` more reach, with no dash, wall jump or late jump."""

    air_jumps: int
    wall: FittedReach
    gaps: Mapping[int, FittedReach]
    """By the height of the far ledge, highest first."""

    @property
    def title(self) -> str:
        return ("One jump", "A double jump", "A triple jump", "A quadruple jump")[self.air_jumps]

    @property
    def summary(self) -> str:
        """The rest of a sentence that `title` begins."""
        wall, gap = (
            f"{reach.grid} (true: {reach.true_text}{', marginal' if reach.marginal else ''})"
            for reach in (self.wall, self.gaps[0])
        )
        return f"gets onto a wall of {wall} and clears a level gap of {gap}"


@dataclass(frozen=True, slots=True)
class Fit:
    character: Character
    trajectory: Trajectory
    tables: tuple[JumpTable, ...]
    """One jump, and then all the jumps together if the character has air jumps."""
    notes: tuple[str, ...]
    """Sentences on everything that was rounded or could not be matched, and in which direction."""


def fit_physics(character: Character, physics: Physics) -> Fit:
    """`fitted_character`, with its reach and the notes that a designer should see."""
    character, trajectory = fitted_character(character, physics), Trajectory.of(physics)
    tables = tuple(
        _table(character, trajectory, jumps) for jumps in sorted({0, character.air_jumps})
    )
    notes = (
        *(note for table in tables for note in _reach_notes(table)),
        *_speed_notes(character, physics),
        *_body_notes(character, physics),
        *_coyote_notes(trajectory),
    )
    return Fit(character, trajectory, tables, notes)


def fitted_character(character: Character, physics: Physics, margin: float = 0) -> Character:
    """`character` with `physics` kept on it, and `FITTED_TRAITS` set from them.

    An air-jump velocity brings an air jump with it, and takes them all away when it goes. Air jumps
    with no velocity of their own are as strong as the first jump. `margin` is added to every height
    and gap, in tiles.
    """
    lost_air_jump = character.physics and character.physics.air_jump and not physics.air_jump
    sized = replace(
        character,
        physics=physics,
        speed=min(max(whole(_tiles_a_second(physics) + 0.5), 1), MAX_SPEED),
        width=_cells(physics.body_width, physics.tile),
        height=_cells(physics.body_height, physics.tile),
        air_jumps=0 if lost_air_jump else character.air_jumps or int(bool(physics.air_jump)),
    )
    return with_arcs(sized, Trajectory.of(physics), margin)


def edited_traits(character: Character) -> tuple[str, ...]:
    """The traits that no longer match the physics kept on it, as after an edit by hand."""
    if not character.physics:
        return ()
    fitted = fitted_character(character, character.physics)
    keys = (*FITTED_TRAITS, "air_jumps")
    return tuple(key for key in keys if getattr(character, key) != getattr(fitted, key))


def mismatch_note(character: Character) -> str:
    """A sentence on its `edited_traits`. Empty if there are none."""
    if not (edited := edited_traits(character)):
        return ""
    return (
        f"{character.label} no longer matches its physics in {listed(edited)}. It moves by its "
        "traits, and is not checked for marginal jumps."
    )


def _tiles_a_second(physics: Physics) -> float:
    return physics.run * (physics.fps or 1) / physics.tile


def _cells(pixels: float | None, tile: float) -> int:
    """Rounded up, so that the body passes the same openings as in its game."""
    return max(-whole(-(pixels or tile) / tile), 1)


def _table(character: Character, trajectory: Trajectory, air_jumps: int) -> JumpTable:
    gaps = grid_gaps(character, air_jumps)
    reaches = {
        ledge: FittedReach(trajectory.gap(ledge, air_jumps), gap) for ledge, gap in gaps.items()
    }
    return JumpTable(air_jumps, FittedReach(trajectory.apex(air_jumps), max(gaps)), reaches)


def _reach_notes(table: JumpTable) -> Iterator[str]:
    subject = f"{table.title} on the grid"
    if table.wall.error:
        yield (
            f"{subject} gets onto a wall of {table.wall.grid}, short of the true "
            f"{table.wall.true_text}: every air jump rises by the same whole number of rows."
        )
    short_because = (
        f"an arc lasts at most {MAX_ARC_TICKS} ticks, and then falls a row a tick or more"
    )
    long_because = f"a jump lasts at least a tick, and a tick moves at most {MAX_ARC_ROWS} rows"
    if table.air_jumps:
        short_because = long_because = "an air jump shares the first jump's descent"
    for sign, direction, reason, risk in (
        (1, "too far", long_because, "A level that passes may be unbeatable"),
        (-1, "too short", short_because, "A level that fails may be beatable"),
    ):
        if errors := [sign * gap.error for gap in table.gaps.values() if sign * gap.error > 0]:
            yield (
                f"{subject} goes up to {plural(max(errors), 'tile')} {direction} for "
                f"{len(errors)} of {len(table.gaps)} ledges: {reason}. {risk}."
            )


def _speed_notes(character: Character, physics: Physics) -> Iterator[str]:
    true = _tiles_a_second(physics)
    if abs(true - character.speed) > 1e-9:
        ratio = true / character.speed
        yield (
            f"The run speed of {true:.10g} tiles a second becomes {character.speed}, a whole "
            f"number from 1 to {MAX_SPEED}. Jumps are unaffected; enemies and lifts seem "
            f"{abs(ratio - 1) * 100:,.1f}% {'faster' if ratio > 1 else 'slower'}."
        )
    if true < 1 and not physics.fps:
        yield "That is very slow. If the numbers are per frame, give the frames a second."


def _body_notes(character: Character, physics: Physics) -> Iterator[str]:
    tile = physics.tile
    width, height = physics.body_width or tile, physics.body_height or tile
    if max(character.width - width / tile, character.height - height / tile) > 1e-9:
        yield (
            f"The body of {width / tile:.3g}×{height / tile:.3g} tiles is rounded up to "
            f"{character.width}×{character.height}. It passes the same openings and clears the "
            "same gaps, but hazards touch it sooner."
        )
    for pixels, cells, side in (
        (width, character.width, "wide"),
        (height, character.height, "high"),
    ):
        if cells > 1 and (over := pixels - (cells - 1) * tile) < MARGIN * tile:
            yield (
                f"The body is only {over:.3g} px too {side} for an opening of "
                f"{plural(cells - 1, 'tile')}. If it passes one in the game, give the size of "
                "its hitbox, not of its sprite."
            )


def _coyote_notes(trajectory: Trajectory) -> Iterator[str]:
    coyote = trajectory.coyote
    sag = min(trajectory.fall_gravity * coyote / 2, trajectory.max_fall) * coyote
    if sag >= _NOTICEABLE:
        yield (
            f"Coyote time counts as {coyote:.2f} tiles more of ledge. If the game lets the "
            f"character fall meanwhile, it takes off up to {sag:.2f} tiles lower, and the widest "
            "gaps here are slightly too wide."
        )
