"""Legends: what the letters of a text grid stand for."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.maps import conventions
from solver_core.formats.maps.correction import parse_meaning
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.meanings import Meaning, Section
from solver_core.formats.maps.sources import SourceFiles
from solver_core.model import Tile

LegendChoice = str | Path | Mapping[str, str]
"""A legend's name, a legend file, or the meanings by letter."""

CUSTOM = "custom"
NO_TILE = "-1"
"""An empty cell in Tiled's CSV."""


@dataclass(frozen=True, slots=True)
class Legend:
    name: str
    letters: Mapping[str, Meaning]
    """In a CSV grid, a "letter" may be any number or word."""
    unmodelled: Mapping[str, str] = field(default_factory=dict)
    conventions: Callable[[Sequence[str], Draft], None] | None = None

    @property
    def choice(self) -> str | dict[str, str]:
        """The JSON value from which `find_legend` gives this legend again."""
        if self.name != CUSTOM:
            return self.name
        return {letter: meaning.value for letter, meaning in self.letters.items()}

    def lacks(self, letters: set[str]) -> set[str]:
        return letters - self.letters.keys() - {" ", NO_TILE}


def _by_letter(groups: Mapping[str, Meaning]) -> dict[str, Meaning]:
    return {letter: meaning for letters, meaning in groups.items() for letter in letters}


LEAPCOUNT = Legend(
    "leapcount",
    {tile.value: Meaning.of_tile(tile) for tile in Tile}
    | {"S": Meaning.START, "E": Meaning.WALKER, "Y": Meaning.SPIKY_WALKER},
)
MARIO = Legend(
    "mario",
    _by_letter(
        {
            "-|12": Meaning.EMPTY,
            "X#D?@Q!CULtT<>[]Bb*": Meaning.SOLID,
            "S": Meaning.BRICK,
            "%": Meaning.PLATFORM,
            "o": Meaning.COIN,
            "Egkr": Meaning.WALKER,
            "y": Meaning.SPIKY_WALKER,
            "GKR": Meaning.WINGED,
            "Y": Meaning.SPIKY_WINGED,
            "M": Meaning.START,
            "F": Meaning.GOAL,
        }
    ),
    dict.fromkeys("B*", "cannons") | dict.fromkeys("12", "hidden blocks"),
    conventions.mario,
)
KID_ICARUS = Legend(
    "kid-icarus",
    _by_letter(
        {
            "-D": Meaning.EMPTY,
            "#": Meaning.SOLID,
            "T": Meaning.PLATFORM,
            "M": Meaning.MOVING_PLATFORM,
            "H": Meaning.SPIKES,
        }
    ),
    {"D": "doors to side rooms"},
    conventions.kid_icarus,
)
LEGENDS = {legend.name: legend for legend in (LEAPCOUNT, MARIO, KID_ICARUS)}

_CORPUS_TAGS = (
    ("enemy", Meaning.WALKER),
    ("hazard", Meaning.SPIKES),
    ("damaging", Meaning.SPIKES),
    ("ladder", Meaning.LADDER),
    ("climbable", Meaning.LADDER),
    ("spawn", Meaning.START),
    ("moving", Meaning.MOVING_PLATFORM),
    ("solidtop", Meaning.PLATFORM),
    ("platform", Meaning.PLATFORM),
    ("breakable", Meaning.BRICK),
    ("solid", Meaning.SOLID),
    ("collectable", Meaning.COIN),
    ("pickupable", Meaning.COIN),
)
"""The Video Game Level Corpus tags each letter. The first tag here that a letter has decides."""


def fitting_legends(letters: Iterable[str]) -> list[Legend]:
    """The built-in legends that have all these letters. None is for a grid of numbers."""
    used = set(letters) - {" ", NO_TILE}
    if all(map(str.isdecimal, used)):
        return []
    return [legend for legend in LEGENDS.values() if not legend.lacks(used)]


def find_legend(choice: LegendChoice) -> Legend:
    if isinstance(choice, Mapping):
        return Legend(CUSTOM, {letter: _meaning(letter, it) for letter, it in choice.items()})
    if isinstance(choice, str) and choice.casefold() in LEGENDS:
        return LEGENDS[choice.casefold()]
    path = Path(choice)
    if isinstance(choice, str) and not path.suffix and not path.is_file():
        names = ", ".join(LEGENDS)
        raise InvalidValueError(f"there is no legend {choice!r}; give {names} or a legend file")
    data = SourceFiles().json(path)
    if isinstance(data, dict):
        data = data.get("letters", data.get("tiles", data))
    if not isinstance(data, dict):
        raise FileError(f'{path}: a legend must map letters to meanings: {{"X": "solid"}}')
    try:
        return find_legend(data)
    except InvalidValueError as error:
        raise FileError(f"{path}: {error}") from None


def _meaning(letter: str, value: object) -> Meaning:
    if isinstance(value, list):
        if "solid" in value and "hazard" in value:  # Such as a cannon, which can be stood on.
            return Meaning.SOLID
        return next((meaning for tag, meaning in _CORPUS_TAGS if tag in value), Meaning.EMPTY)
    if isinstance(value, str) and value in LEAPCOUNT.letters:
        return LEAPCOUNT.letters[value]
    return parse_meaning(value, Section.LETTERS, f"the meaning of {letter!r}")
