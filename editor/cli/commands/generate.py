"""`leapcount generate`: evolves a pack along a difficulty curve."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from editor.cli.options import (
    ForceFlag,
    JsonFlag,
    PackOutput,
    SlipOption,
    ToleranceOption,
    parse_fraction,
    slip_or_regular,
)
from editor.cli.output import ExitStatus, print_json, print_table, say, warn
from editor.cli.pack_writer import PackWriter
from editor.cli.progress import progress
from solver_core.design.generate import curves
from solver_core.design.generate.aims import Aim, faults_of, judge
from solver_core.design.generate.outcome import MOST_SHARED, Generated, Generation
from solver_core.design.generate.settings import (
    EVALUATIONS,
    MAX_GAP,
    EnemyBehaviour,
    GeneratorSettings,
    Ingredient,
    Species,
)
from solver_core.design.target import TOLERANCE
from solver_core.formats.overwrite import OverwriteGuard
from solver_core.formats.pack.reading import load_characters
from solver_core.model import Pack, TargetCurve
from solver_core.model.limits import MAX_LEVELS
from solver_core.phrasing import plural

E = TypeVar("E", bound=StrEnum)
_DEFAULT_LEVELS = 10


def _list_option(what: str, names: type[StrEnum]) -> Any:
    text = f"{what}, with commas between: {', '.join(names)}; or none. By default, all."
    return typer.Option(metavar="LIST", help=text)


def _weight_option(text: str) -> Any:
    return typer.Option(metavar="W", help=text)


def command(
    output: PackOutput,
    levels: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=MAX_LEVELS, help="How many. Default: one per target, or 10."
        ),
    ] = None,
    size: Annotated[str, typer.Option(metavar="WxH", help="In cells.")] = "60x14",
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same pack.")] = 0,
    targets: Annotated[
        str | None,
        typer.Option(
            metavar="D1,D2,…",
            help="Difficulties from 0 to 1. Fewer than there are levels are spread evenly and "
            "joined by straight lines. By default, 0.05,0.6.",
        ),
    ] = None,
    characters: Annotated[
        Path | None,
        typer.Option(metavar="PACK", help="Take this pack's characters and skills."),
    ] = None,
    slip: SlipOption = None,
    offset: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ID=D", help="Add D, from -1 to 1, to a character's targets. Repeatable."
        ),
    ] = None,
    tolerance: ToleranceOption = TOLERANCE,
    tiles: Annotated[str | None, _list_option("Terrain", Ingredient)] = None,
    enemies: Annotated[str | None, _list_option("Kinds of enemy", Species)] = None,
    behaviours: Annotated[str | None, _list_option("How enemies act", EnemyBehaviour)] = None,
    teach: Annotated[
        bool, typer.Option(help="Bring in the mechanics one level at a time, each safely at first.")
    ] = True,
    max_gap: Annotated[
        float,
        typer.Option(
            metavar="D", parser=parse_fraction, help="How far apart the characters may be."
        ),
    ] = MAX_GAP,
    gap_weight: Annotated[float, _weight_option("0 to 1: even out the characters.")] = 1.0,
    strength_weight: Annotated[float, _weight_option("-1 to 1: seek a high strength score.")] = 0.0,
    choke_weight: Annotated[float, _weight_option("-1 to 1: seek a high choke score.")] = 0.0,
    evaluations: Annotated[
        int, typer.Option(metavar="N", help="Candidates to measure for each level.")
    ] = EVALUATIONS,
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=256, help="By default, one per core.")
    ] = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Evolve a pack along a difficulty curve. Exits with 1 if a target was missed."""
    pack = Pack(name=f"Generated pack {seed}")
    inputs = {}
    if characters:
        source = load_characters(characters)
        if source.all_levels:
            inputs[characters] = "its levels would be lost"
        pack = replace(pack, characters=source.characters, skills=source.skills)
    wanted = _targets(targets, levels)
    curve = TargetCurve(curves.through(wanted), tolerance, _offsets(offset or (), pack))
    count = levels or (len(wanted) if targets else _DEFAULT_LEVELS)
    width, height = _size(size)
    settings = GeneratorSettings(
        tuple(wanted if len(wanted) == count else curve.targets(count)),
        width=width,
        height=height,
        seed=seed,
        characters=pack.characters,
        slip=slip_or_regular(slip, pack),
        tolerance=tolerance,
        offsets=curve.offsets,
        ingredients=_chosen(tiles, Ingredient, "--tiles"),
        species=_chosen(enemies, Species, "--enemies"),
        behaviours=_chosen(behaviours, EnemyBehaviour, "--behaviours"),
        teaches=teach,
        max_gap=max_gap,
        gap_weight=gap_weight,
        strength_weight=strength_weight,
        choke_weight=choke_weight,
        evaluations=evaluations,
    )
    writer = PackWriter(output, OverwriteGuard(inputs, force=force))

    from solver_core.design.generate.search import generate_levels

    with progress("Generating") as job:
        generation = generate_levels(settings, workers=workers, job=job)
    generated = tuple(each.level for each in generation.levels)
    writer.write(replace(pack, levels=generated, target=curve))
    if generation.look_alikes:
        count_text = plural(len(generation.look_alikes), "level")
        warn(f"{count_text} could not be kept from sharing over {MOST_SHARED:.0%} with another")
    if as_json:
        print_json(_as_json(generation))
    else:
        _print_figures(generation, output)
    if generation.missed:
        raise typer.Exit(ExitStatus.FAILED)


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)):
        raise typer.BadParameter(f"{text!r} is not a size such as 60x14", param_hint="'--size'")
    return int(found[1]), int(found[2])


def _targets(text: str | None, levels: int | None) -> list[float]:
    if text is None:
        return [curves.EASIEST, curves.HARDEST]
    try:
        wanted = [parse_fraction(part) for part in text.split(",")]
    except typer.BadParameter as error:
        raise typer.BadParameter(error.message, param_hint="'--targets'") from None
    if levels and len(wanted) > levels:
        cause = f"{len(wanted)} targets are too many for {plural(levels, 'level')}"
        raise typer.BadParameter(cause, param_hint="'--targets'")
    return wanted


def _offsets(entries: Sequence[str], pack: Pack) -> dict[str, float]:
    offsets = {}
    for entry in entries:
        id_, _, number = entry.rpartition("=")
        try:
            offset = float(number if id_ else "")
        except ValueError:
            cause = f"{entry!r} is not an id and a number, such as tank=-0.2"
            raise typer.BadParameter(cause, param_hint="'--offset'") from None
        offsets[pack.character(id_).id] = offset
    return offsets


def _chosen(text: str | None, names: type[E], flag: str) -> frozenset[E]:
    if text is None:
        return frozenset(names)
    words = [word for part in text.split(",") if (word := part.strip().lower()) != "none"]
    for word in words:
        if word not in set(names):
            cause = f"{word!r} is not one of {', '.join(names)} or none"
            raise typer.BadParameter(cause, param_hint=f"'{flag}'")
    return frozenset(map(names, words))


def _as_json(generation: Generation) -> dict[str, Any]:
    settings, aims = generation.settings, judge(generation)
    levels = [
        {
            "id": each.level.id,
            "target": each.target.mean,
            "difficulty": each.difficulty,
            "difficulties": dict(zip(settings.ids, each.difficulties, strict=True)),
            "gap": each.gap,
            "met": not each.missed,
            "missed": each.missed,
            "brings_in": new,
            "main_risk": each.experience.main_risk,
            "losses": each.experience.losses,
            "faults": {it.aim: it.faults[index] for it in aims if index in it.faults},
        }
        for index, (each, new) in enumerate(_with_new_mechanics(generation))
    ]
    return {
        "met": not generation.missed,
        "slip": settings.slip,
        "tolerance": settings.tolerance,
        "max_gap": settings.max_gap,
        "evaluations": generation.evaluations,
        "aims": {each.aim: {"met": each.is_met, "text": each.text} for each in aims},
        "levels": levels,
    }


def _with_new_mechanics(generation: Generation) -> Iterator[tuple[Generated, Sequence[str]]]:
    return zip(generation.levels, generation.new_mechanics, strict=True)


def _print_figures(generation: Generation, output: Path) -> None:
    settings, aims = generation.settings, judge(generation)
    figures = ["Target", "Difficulty", *settings.ids, "Gap"]
    rows = []
    for index, (each, new) in enumerate(_with_new_mechanics(generation)):
        numbers = each.target.mean, each.difficulty, *each.difficulties, each.gap
        results = [f"missed: {each.missed}" if each.missed else "on target"]
        results += faults_of([it for it in aims if it.aim is not Aim.TARGET], index)
        words = ", ".join(new) or "-", each.experience.main_risk or "-", "; ".join(results)
        rows.append((each.level.id, *(f"{n:.3f}" for n in numbers), *words))
    print_table(["Level", *figures, "Brings in", "Main risk", "Result"], rows, right=figures)
    is_short = not all(each.is_met for each in aims)
    say(
        "",
        *map(str, aims),
        f"Measured {plural(generation.evaluations, 'candidate')} at slip {settings.slip:g}.",
        f"Wrote {output}{', with the closest levels found' if is_short else ''}.",
    )
