"""`leapcount fit`: a character from a game's physics."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from editor.cli.options import ForceFlag, output_option
from editor.cli.output import print_table, say, warn
from editor.cli.pack_writer import PackWriter
from solver_core.errors import InvalidValueError
from solver_core.fitting import (
    FITTED_TRAITS,
    MARGIN,
    Fit,
    JumpTable,
    fit_physics,
    fitted_character,
    physics_for_reach,
)
from solver_core.formats.importer import is_pack_file
from solver_core.formats.overwrite import OverwriteGuard
from solver_core.formats.pack import load_pack
from solver_core.formats.pack.writing import dump_character
from solver_core.model import PHYSICS_FIELDS, TRAITS, Character, Pack, Physics
from solver_core.model.editing import packs
from solver_core.model.physics import JUMP_KEYS, MAX_JUMP_TILES

_MEANINGS = {field.key: field.meaning for field in PHYSICS_FIELDS}
_SET_BY_PHYSICS = (*FITTED_TRAITS, "jump_height", "jump_distance")
_FREE_TRAITS = {trait.key: trait for trait in TRAITS if trait.key not in _SET_BY_PHYSICS}
_SWITCH_WORDS = {"": True, "true": True, "yes": True, "false": False, "no": False}
_ESTIMATE_NOTE = (
    "The jump is an estimate: a parabola that passes --ledge and --gap by half a tile. "
    "The gaps to other ledges follow from it."
)


def _number(key: str, metavar: str) -> Any:
    return typer.Option(metavar=metavar, help=f"{_MEANINGS[key]}.")


def _reach(meaning: str) -> Any:
    return typer.Option(metavar="TILES", min=0, max=MAX_JUMP_TILES - 1, help=f"{meaning}.")


def command(
    tile: Annotated[float, _number("tile", "PX")],
    run: Annotated[float, _number("run", "V")],
    jump: Annotated[float | None, _number("jump", "V")] = None,
    gravity: Annotated[float | None, _number("gravity", "G")] = None,
    jump_height: Annotated[float | None, _number("jump_height", "PX")] = None,
    time_to_apex: Annotated[float | None, _number("time_to_apex", "S")] = None,
    ledge: Annotated[int | None, _reach("The highest ledge that one jump gets onto")] = None,
    gap: Annotated[int | None, _reach("The widest level gap that one jump clears")] = None,
    fall_gravity: Annotated[float | None, _number("fall_gravity", "G")] = None,
    max_fall: Annotated[float | None, _number("max_fall", "V")] = None,
    coyote: Annotated[float | None, _number("coyote", "S")] = None,
    air_jump: Annotated[float | None, _number("air_jump", "V")] = None,
    body: Annotated[
        str | None, typer.Option(metavar="WxH", help="The hitbox in pixels. By default, one tile.")
    ] = None,
    fps: Annotated[float | None, _number("fps", "N")] = None,
    trait: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY[=VALUE]",
            help=f"Another trait, as wall_jump or hearts=5. Repeatable: {', '.join(_FREE_TRAITS)}.",
        ),
    ] = None,
    id_: Annotated[str, typer.Option("--id", metavar="ID", help="The character's id.")] = "hero",
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="Its name.")] = None,
    output: Annotated[
        Path | None,
        output_option("PACK", "Put it into this pack, new or not."),
    ] = None,
    force: ForceFlag = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the character alone, as a pack holds it.")
    ] = False,
) -> None:
    """Make a character from a game's physics, in pixels and seconds, or frames with --fps.

    Give --jump and --gravity, or any other two of those, --jump-height and --time-to-apex.
    If you know none of them, give --ledge and --gap.
    """
    body_width, body_height = _body(body) if body is not None else (None, None)
    launch = dict(zip(JUMP_KEYS, (jump, gravity, jump_height, time_to_apex), strict=True))
    known: dict[str, Any] = {
        "tile": tile,
        "fps": fps,
        "run": run,
        "fall_gravity": fall_gravity,
        "max_fall": max_fall,
        "coyote": coyote,
        "air_jump": air_jump,
        "body_width": body_width,
        "body_height": body_height,
    }
    physics = _physics(known, launch, ledge, gap)
    changes = dict(map(_trait, trait or ()))
    if name is not None:
        changes["name"] = name
    if air_jump and changes.get("air_jumps") == 0:
        raise typer.BadParameter("air_jumps=0 contradicts --air-jump", param_hint="--trait")

    is_old = output and output.is_file() and output.stat().st_size and is_pack_file(output)
    pack = load_pack(output) if output and is_old else None
    old = next((each for each in pack.characters if each.id == id_), None) if pack else None
    fit = fit_physics(
        replace(fitted_character(old or Character(id_, name=id_.capitalize()), physics), **changes),
        physics,
    )
    if ledge is not None:
        fit = replace(fit, notes=(_ESTIMATE_NOTE, *fit.notes))
    if output:
        writer = PackWriter(output, OverwriteGuard(pack=pack, force=force))
        writer.write(_with_character(pack, fit.character))

    if as_json:
        print(dump_character(fit.character))
        for note in fit.notes:
            warn(note)
        return
    _print(fit)
    if output:
        say("", f"{'Updated' if old else 'Added'} {id_!r} in {output}.")


def _physics(
    known: dict[str, Any], launch: dict[str, Any], ledge: int | None, gap: int | None
) -> Physics:
    try:
        if ledge is None and gap is None:
            return Physics(**known, **launch)
        if ledge is not None and gap is not None and set(launch.values()) == {None}:
            return physics_for_reach(ledge, gap, **known)
    except InvalidValueError as error:
        raise InvalidValueError(Physics.reworded(error, _flag)) from None
    raise typer.BadParameter(
        f"--ledge and --gap go together, in place of {', '.join(map(_flag, JUMP_KEYS))}"
    )


def _flag(key: str) -> str:
    side = key.removeprefix("body_")
    return f"--{key.replace('_', '-')}" if side == key else f"the {side} of --body"


def _body(text: str) -> tuple[float, float]:
    try:
        width, height = map(float, re.split("[xX×]", text))
    except ValueError:
        message = f"{text!r} is not a size in pixels, such as 34x60"
        raise typer.BadParameter(message, param_hint="--body") from None
    return width, height


def _trait(text: str) -> tuple[str, Any]:
    key, _, value = (part.strip().lower() for part in text.partition("="))
    key = key.replace("-", "_")
    if key in _SET_BY_PHYSICS:
        problem = f"{key} comes from the physics"
    elif key not in _FREE_TRAITS:
        problem = f"there is no trait {key!r}; the traits are {', '.join(_FREE_TRAITS)}"
    elif bounds := _FREE_TRAITS[key].bounds:
        if value in map(str, range(bounds[0], bounds[1] + 1)):
            return key, int(value)
        problem = f"{key} is {value!r}; it must be a whole number from {bounds[0]} to {bounds[1]}"
    elif value in _SWITCH_WORDS:
        return key, _SWITCH_WORDS[value]
    else:
        problem = f"{key} is {value!r}; it must be true or false"
    raise typer.BadParameter(problem, param_hint="--trait")


def _with_character(pack: Pack | None, character: Character) -> Pack:
    if pack is None:
        return packs.made_editable(Pack(characters=(character,)))
    if any(each.id == character.id for each in pack.characters):
        return packs.update_character(pack, character)
    return replace(pack, characters=(*pack.characters, character))


def _print(fit: Fit) -> None:
    character = fit.character
    values = {key: getattr(character, key) for key in (*FITTED_TRAITS, "air_jumps")}
    rows = [
        (key, " ".join(map(str, value)) if isinstance(value, tuple) else value)
        for key, value in values.items()
        if value
    ]
    print_table(["Trait", "Value"], rows)
    for table in fit.tables:
        _print_reach(table)
    say("", f"Heights and gaps are in tiles. Marginal is within {MARGIN} of failing or working.")
    say(*(f"Note: {note}" for note in fit.notes))


def _print_reach(table: JumpTable) -> None:
    say("", f"{table.title} {table.summary}.")
    print_table(
        ["Ledge", "True gap", "Clears", "Marginal"],
        [
            (f"{ledge:+}" if ledge else 0, gap.true_text, gap.grid, gap.marginal)
            for ledge, gap in table.gaps.items()
        ],
        right={"Ledge", "True gap", "Clears"},
    )
