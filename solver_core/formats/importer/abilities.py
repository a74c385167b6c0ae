"""Allows for what a game's hero can do and the characters cannot."""

from collections.abc import Sequence

from solver_core.formats.importer.items import Item
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.maps.object_guessing import DROWNING
from solver_core.formats.maps.properties import any_on, number_of
from solver_core.model import Character


def allow_for_abilities(
    draft: Draft, objects: Sequence[Item], characters: Sequence[Character]
) -> None:
    swims, smashes = any(it.swim for it in characters), any(it.smash for it in characters)
    for item in (it for it in objects if not it.corrected):
        properties = item.obj.properties
        if item.meaning is Meaning.WATER and not swims:
            # Water would harm them, which this liquid does not.
            if any_on(properties, "drag") and not any_on(properties, DROWNING):
                item.meaning, item.is_used = Meaning.EMPTY, True
                draft.warn("liquid that only slows is left out, as no character swims", item.label)
        elif item.meaning is Meaning.BRICK and not smashes and number_of(properties, "hp hits"):
            draft.warn("blocks that can be broken are walls, as no character smashes", item.label)
