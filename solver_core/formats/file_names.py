"""Safe file names for ids, which may contain any character."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

_MAX_STEM_BYTES = 120
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)


def file_stems(ids: Iterable[str]) -> dict[str, str]:
    """A stem for each id that is legal on every system, and distinct even where case is ignored.

    An id that is already a legal stem has priority in a collision.
    """
    cleaned = {id_: _cleaned(id_) for id_ in ids}
    stems, taken = {}, set()
    for id_ in sorted(cleaned, key=lambda id_: cleaned[id_] != id_):
        candidates = chain([cleaned[id_]], (f"{cleaned[id_]}-{number}" for number in count(2)))
        stems[id_] = next(stem for stem in candidates if stem.casefold() not in taken)
        taken.add(stems[id_].casefold())
    return {id_: stems[id_] for id_ in cleaned}


def _cleaned(id_: str) -> str:
    letters = (
        letter if unicodedata.category(letter)[0] in "LMN" or letter == "_" else " "
        for letter in unicodedata.normalize("NFC", id_)
    )
    stem = "-".join("".join(letters).split())
    stem = stem.encode()[:_MAX_STEM_BYTES].decode(errors="ignore") or "level"
    return f"{stem}_" if _WINDOWS_DEVICE.fullmatch(stem) else stem
