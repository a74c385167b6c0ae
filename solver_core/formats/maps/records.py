"""Checks parsed files against typed records, so that readers meet no surprising value."""

import re
from typing import Annotated, Any, TypeVar

import msgspec

from solver_core.errors import InvalidValueError

_FAR = 10**8
Pixels = Annotated[float, msgspec.Meta(ge=-_FAR, le=_FAR)]
Whole = Annotated[int, msgspec.Meta(ge=-_FAR, le=_FAR)]
Count = Annotated[int, msgspec.Meta(ge=0, le=_FAR)]
Size = Annotated[int, msgspec.Meta(ge=1, le=_FAR)]

MAX_LAYERS = 1_000
MAX_OBJECTS = 100_000
MAX_LAYER_CELLS = 16 * 2**20
"""In all the layers of one level together, which caps what compressed data unpacks to."""

_Record = TypeVar("_Record")


def checked(data: Any, record: type[_Record]) -> _Record:
    """Numbers may be given as text, as they are in XML."""
    try:
        return msgspec.convert(data, record, strict=False)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        cause = re.sub(r"Object missing required field `(.*)`", r"\1 is missing", cause)
        cause = cause[0].lower() + cause[1:].replace("`", "")
        place = place.strip(".`")
        raise InvalidValueError(f"{place}: {cause}" if place else cause) from None
