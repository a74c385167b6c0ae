"""Validates parsed files against typed records, so that readers can trust every value."""

import re
from typing import Annotated, Any, TypeVar

import msgspec

from solver_core.errors import InvalidValueError

_LARGEST = 10**8
Json = dict[str, Any]
Pixels = Annotated[float, msgspec.Meta(ge=-_LARGEST, le=_LARGEST)]
Integer = Annotated[int, msgspec.Meta(ge=-_LARGEST, le=_LARGEST)]
Count = Annotated[int, msgspec.Meta(ge=0, le=_LARGEST)]
Size = Annotated[int, msgspec.Meta(ge=1, le=_LARGEST)]

MAX_LAYERS = 1_000
MAX_OBJECTS = 100_000
MAX_LAYER_CELLS = 16 * 2**20
"""For all the layers of one level together. It also caps decompression."""

_Record = TypeVar("_Record")


def validate(data: Any, record: type[_Record]) -> _Record:
    """Numbers may be given as text, as they are in XML."""
    try:
        return msgspec.convert(data, record, strict=False)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        cause = re.sub(r"Object missing required field `(.*)`", r"\1 is missing", cause)
        cause = cause[0].lower() + cause[1:].replace("`", "")
        place = place.strip(".`")
        raise InvalidValueError(f"{place}: {cause}" if place else cause) from None
