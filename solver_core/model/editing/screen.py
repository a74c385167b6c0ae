"""The size of the game's screen.

It changes no result, so it is kept among the pack's unknown keys, which every version carries.
"""

from dataclasses import replace
from typing import Annotated

import msgspec

from solver_core.model import Pack, fresh_id
from solver_core.model.limits import MAX_SIDE

_KEY = "screen_tiles"
_Side = Annotated[float, msgspec.Meta(ge=1, le=MAX_SIDE)]


def screen_of(pack: Pack) -> tuple[float, float] | None:
    """Its width and height in tiles. Any other value under the key is the designer's own."""
    try:
        return msgspec.convert(pack.extra.get(_KEY), tuple[_Side, _Side])
    except msgspec.ValidationError:
        return None


def with_screen(pack: Pack, width: float, height: float) -> Pack:
    extra = dict(pack.extra)
    if _KEY in extra and screen_of(pack) is None:
        extra[fresh_id(f"x-{_KEY}", extra)] = extra[_KEY]
    extra[_KEY] = [side if side % 1 else int(side) for side in (width, height)]
    return replace(pack, extra=extra)
