"""`leapcount repair`: the fewest changes that let a character win."""

import math
from typing import Annotated, Any

import typer

from editor.cli.figures import clear_json, print_before_and_after
from editor.cli.inputs import load_current_pack
from editor.cli.options import AsSavedFlag, ForceFlag, JsonFlag, PackArgument, PackOutput
from editor.cli.output import ExitStatus, print_json, say
from editor.cli.pack_writer import PackWriter
from editor.cli.progress import progress
from solver_core.design.proposal import budget_note
from solver_core.design.repair import Outcome, Proposal, Repairs, make_beatable
from solver_core.errors import InvalidValueError
from solver_core.formats.overwrite import OverwriteGuard
from solver_core.model import LevelAnalysis, Pack, Tile
from solver_core.phrasing import plural


def command(
    file: PackArgument,
    level: Annotated[str, typer.Option(metavar="ID", help="The level to repair.")],
    character: Annotated[str, typer.Option(metavar="ID", help="Who must be able to win.")],
    output: PackOutput,
    as_saved: AsSavedFlag = False,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Make the fewest changes that let a character win, or exit with status 1."""
    loaded = load_current_pack(file, as_saved)
    pack, original = loaded.pack, loaded.level_to_edit(level)
    has_start = original.start_of(pack.character(character).id) is not None
    if not (has_start and original.find(Tile.GOAL)):
        missing = "goal" if has_start else "start"
        raise InvalidValueError(f"{level} cannot be repaired for {character}. It has no {missing}.")
    writer = PackWriter(output, OverwriteGuard(pack=loaded.saved, force=force))
    with progress("Repairing") as job:
        found = make_beatable(pack, level, character, job)
    best = found.proposals[0] if found.proposals else None
    if found.outcome is not Outcome.NONE_FOUND:
        writer.write(loaded.saved.with_level(best.level if best else original))
    if as_json:
        print_json({"level": level, "character": character, **_repairs_json(found)})
    elif best:
        _print_repair(pack, found, best)
        say(f"Wrote {output}.")
    elif found.outcome is Outcome.NOT_NEEDED:
        say(f"{found.note} Wrote {output} with no changes.")
    else:
        say(f"{found.note} Nothing was written.")
    if found.outcome is Outcome.NONE_FOUND:
        raise typer.Exit(ExitStatus.FAILED)


def _print_repair(pack: Pack, found: Repairs, best: Proposal) -> None:
    say(f"{plural(found.size, 'change')}. {found.note}", *(f"  {each}" for each in best.sentences))
    skill = pack.regular_skill
    say()
    print_before_and_after(best.before, best.after, best.before.results, skill.slip)
    notes = f"Percentages are difficulty at the {skill.name} skill.", budget_note(best), best.note
    say("", *filter(None, notes))


def _repairs_json(found: Repairs) -> dict[str, Any]:
    best, bound = found.proposals[0] if found.proposals else None, found.bound
    return {
        "outcome": found.outcome,
        "note": found.note,
        "changes": _changes_json(best) if best else [],
        "side_effects": best.note if best else "",
        "proved_smallest": found.proved_smallest,
        "proved_impossible": bool(bound and math.isinf(bound.at_least)),
        "at_least": int(bound.at_least) if bound and math.isfinite(bound.at_least) else None,
        "window": [area._asdict() for area in bound.window.areas] if bound else None,
        "before": _figures_json(best.before) if best else None,
        "after": _figures_json(best.after) if best else None,
    }


def _changes_json(proposal: Proposal) -> list[dict[str, Any]]:
    tiles, enemies = proposal.difference  # A repair touches no other entity, and only removes.
    return [
        *({"at": cell, "from": old, "to": new} for cell, old, new in tiles),
        *({"at": enemy.cell, "from": "enemy", "to": None} for enemy in enemies),
    ]


def _figures_json(analysis: LevelAnalysis) -> dict[str, Any]:
    results = {
        id_: {
            "status": result.status,
            "fewest_moves": result.fewest_moves,
            **clear_json(result),
        }
        for id_, result in analysis.results.items()
    }
    return {"moves": analysis.moves, "results": results}
