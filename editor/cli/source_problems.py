"""What `check` must also know before it passes a game's own files."""

from dataclasses import replace
from typing import Any

from editor.cli.inputs import LoadedPack
from solver_core.model import Pack


def unread_sources(loaded: LoadedPack) -> list[dict[str, Any]]:
    """A problem, as JSON, for each level that could not be read."""
    found: list[tuple[str | None, str]] = [(None, f"Not checked: {it}") for it in loaded.skipped]
    found += [(id_, it.message) for it in loaded.unreadable for id_ in it.level_ids]
    return [
        {"kind": "source", "level": id_, "characters": [], "place": None, "text": text}
        for id_, text in found
    ]


def omissions(pack: Pack) -> list[str]:
    """A warning for each thing in a game's level that was not modelled, and so is not checked."""
    if not any(level.source for level in pack.levels):
        return []
    from solver_core.formats.importer.baseline import omissions_of

    return [f"{level.id}: {text}" for level in pack.levels for text in omissions_of(level)]


def other_versions(loaded: LoadedPack) -> dict[str, Pack]:
    """Versions of linked levels that may be the ones that ship, by what to say of them."""
    current = [level for level in loaded.pack.levels if level.id in loaded.reread]
    if not current:
        return {}
    from solver_core.formats.importer.merging import without_edits

    versions = {
        "With the pack's edits": [
            loaded.clashes[it.id].ours for it in current if it.id in loaded.clashes
        ],
        "In the game's own map, which lacks the pack's edits": [
            unedited for it in current if (unedited := without_edits(it))
        ],
    }
    return {
        words: replace(loaded.pack, levels=tuple(levels), variants=())
        for words, levels in versions.items()
        if levels
    }
