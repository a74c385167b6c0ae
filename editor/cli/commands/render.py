"""`leapcount render`: a level as a picture, with an overlay if asked."""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from editor.cli.inputs import LevelsInput, load_levels
from editor.cli.options import ForceFlag, JsonFlag, SlipOption, TileOption, output_option
from editor.cli.output import print_json, say, warn
from editor.cli.progress import progress
from editor.headless import start_qt
from solver_core.calibration.result import deaths_of
from solver_core.errors import InvalidValueError, LeapcountError
from solver_core.export.selection import Selection
from solver_core.formats.attempts import read_attempts
from solver_core.formats.outputs import write_output
from solver_core.formats.overwrite import PICTURE, OverwriteGuard
from solver_core.model import Level, Pack
from solver_core.runtime.job import Job

if TYPE_CHECKING:
    from editor.canvas.overlays.scene import OverlayScene
    from editor.canvas.overlays.subject import Subject
    from solver_core.game_art.art import GameArt

_DEFAULT_CELL = 24


class OverlayName(StrEnum):
    REACH = "reach"
    ROUTE = "route"
    TRAFFIC = "traffic"
    DANGER = "danger"
    CHOKE = "choke"
    TRAPS = "traps"
    COMPARE = "compare"
    INTENT = "intent"


class ArtName(StrEnum):
    LEAPCOUNT = "leapcount"
    SOURCE = "source"
    BOTH = "both"


def command(
    given: LevelsInput,
    level_id: Annotated[str, typer.Option("--level", metavar="ID", help="The level to draw.")],
    output: Annotated[Path, output_option("FILE.png", "The picture to write.")],
    character_id: Annotated[
        str | None,
        typer.Option(
            "--character",
            metavar="ID",
            help="The overlay's character. By default, the first that the level is meant for.",
        ),
    ] = None,
    overlay: Annotated[
        OverlayName | None,
        typer.Option(metavar="NAME", help=f"One of {', '.join(OverlayName)}."),
    ] = None,
    slip: SlipOption = None,
    cell: Annotated[
        int | None,
        typer.Option(
            metavar="PIXELS", min=1, max=128, help="A cell's size. By default 24, if that fits."
        ),
    ] = None,
    plays: Annotated[
        Path | None,
        typer.Option(
            "--deaths",
            metavar="PLAYS.csv",
            help="Ring the deaths in these recorded attempts, by default over the danger overlay.",
        ),
    ] = None,
    tile: TileOption = 1,
    dark: Annotated[bool, typer.Option("--dark", help="Use the dark theme.")] = False,
    art: Annotated[
        ArtName | None,
        typer.Option(
            metavar="NAME",
            help="leapcount (the default), source for the game's own art, or both.",
        ),
    ] = None,
    bare: Annotated[
        bool, typer.Option("--bare", help="Only the game's art, at the source's pixel size.")
    ] = False,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Draw a level as a PNG picture, with an overlay and its legend if asked."""
    if output.suffix.lower() != ".png":
        raise InvalidValueError(f"{output}: a picture's name must end in .png")
    overlay = overlay or (OverlayName.DANGER if plays else None)
    if bare and (overlay or plays or art not in (None, ArtName.SOURCE)):
        raise InvalidValueError("--bare is the game's art alone: it takes no overlay or other art")
    pack = load_levels(given).pack
    level = pack.level(level_id)
    meant = next((each for each in pack.characters if level.is_meant_for(each.id)), None)
    character = pack.character(character_id) if character_id else meant or pack.characters[0]
    skill = pack.regular_skill if slip is None else Selection.of(pack, slips=[slip]).skills[0]
    game = _game_art(pack, level, bare) if bare or art in (ArtName.SOURCE, ArtName.BOTH) else None
    guard = OverwriteGuard(given.inputs(given.files, "this is the file being drawn"), pack, force)
    guard.check({output: PICTURE})

    recording = read_attempts(plays, pack, Job(), tile) if plays else None
    for warning in recording.warnings if recording else ():
        warn(warning)

    start_qt()
    from editor.canvas.overlays.deaths import with_deaths
    from editor.canvas.overlays.picture import largest_cell, picture, png_bytes
    from editor.canvas.overlays.subject import Subject
    from editor.widgets import DARK, LIGHT, LevelPainter
    from editor.widgets.art_images import bare_picture

    size = _cell_size(cell, largest_cell(level))
    if game and bare and not cell and max(game.cell_size) > largest_cell(level):
        raise InvalidValueError(
            f"this level is too large to draw at the source's {max(game.cell_size)} pixels a cell; "
            f"--cell {largest_cell(level)} fits"
        )
    subject = Subject.of(pack, level, character, skill, DARK if dark else LIGHT)
    scene = _scene(overlay, subject) if overlay else None
    if scene and recording:
        deaths = deaths_of(recording.attempts).get((level.id, character.id), Counter())
        scene = with_deaths(scene, deaths)
    painter = LevelPainter(subject.colours, size, game, art is ArtName.BOTH)
    if bare and (drawn := painter.game_art(level)):
        image = bare_picture(drawn, level, (cell, cell) if cell else drawn.game.cell_size)
    else:
        image = picture(pack, level, scene, painter)
    guard.check({output: PICTURE})  # Drawing may have taken a while.
    for warning in write_output(output, png_bytes(image)):
        warn(warning)
    if as_json:
        shown = {"file": str(output), "level": level.id, "character": character.id}
        print_json(shown | {"overlay": overlay, "width": image.width(), "height": image.height()})
    else:
        legend = [scene.summary] if scene else []
        say(f"Wrote {output}, {image.width()}×{image.height()}.", *legend)


def _game_art(pack: Pack, level: Level, bare: bool) -> "GameArt | None":
    from solver_core.game_art.art import load_art

    with progress("Reading the art") as job:
        loaded = load_art(pack, level, job)
    lack = f"level {level.id!r} has no art of its own, as it is not linked to a Tiled or LDtk map"
    if bare and not loaded.art:
        raise LeapcountError(loaded.error or loaded.refusal or lack)
    if loaded.note or not loaded.art:
        warn(loaded.note or lack)
    return loaded.art if bare else loaded.drawable


def _cell_size(asked: int | None, largest: int) -> int:
    if asked and asked > largest:
        raise InvalidValueError(f"--cell {asked} is too large for this level; {largest} fits")
    return asked or min(_DEFAULT_CELL, largest)


def _scene(name: str, subject: "Subject") -> "OverlayScene":
    with progress("Analysing") as job:
        job.report(None, "starting the engine")
        from editor.canvas.overlays.catalogue import OVERLAYS
        from solver_core.analysis.cache import AnalysisCache
        from solver_core.counting.solver import LevelSolver

        try:
            return OVERLAYS[name].build(
                AnalysisCache(LevelSolver(subject.level, subject.characters)), subject, job
            )
        except LeapcountError as error:
            who = f"level {subject.level.id!r}, character {subject.character.id!r}"
            raise LeapcountError(f"{who}: {error}") from None
