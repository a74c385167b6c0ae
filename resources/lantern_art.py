"""Draws the pixel art of the sample game, Lanterns."""

import math
import random
from itertools import product

from PIL import Image, ImageColor, ImageDraw

TILE, COLUMNS = 16, 8
UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8
"""The first 16 tiles are earth, numbered by the sides on which more earth lies."""

_INKS = {
    "k": "#1b1430", "w": "#fff6e0", "y": "#ffd45e", "o": "#f0963c", "r": "#d9485f", "R": "#8f2d56",
    "g": "#7fdc8a", "G": "#3fa877", "t": "#25705f", "b": "#c98b52", "B": "#8a5538", "n": "#553429",
    "s": "#d5dcf2", "S": "#8a90bd", "c": "#6fe3e8", "C": "#2f9cc4", "p": "#ffcfae",
}  # fmt: skip
_EARTH, _DARK_EARTH, _STONE = "#54405f", "#3d2f4e", "#75597a"

# Each stands on the bottom of its tile, in the middle. Spaces separate its rows.
_SPRITES = {
    "plank": """
        bbbbbbbnbbbbbbbn BbBBBBBnBBBbBBBn BBBBBBBnBBBBBBBn nnnnnnnnnnnnnnnn ..n..........n.. . . .
        . . . . . . . .
    """,
    "ladder": """
        bB......bB bBbbbbbbbB bBnnnnnnbB bB......bB bB......bB bBbbbbbbbB bBnnnnnnbB bB......bB
        bB......bB bBbbbbbbbB bBnnnnnnbB bB......bB bB......bB bBbbbbbbbB bBnnnnnnbB bB......bB
    """,
    "spikes": """
        ..w....w....w... ..s....s....s... .ssS..ssS..ssS.. .ssS..ssS..ssS.. .ssS..ssS..ssS..
        sssSSsssSSsssSS. sssSSsssSSsssSS. kkkkkkkkkkkkkkk.
    """,
    "coin": """
        ..oooo.. .oyyyyo. oywyyyyo oywyoyyo oyyyoyyo oyyyoyyo .oyyyyo. ..oooo.. . . . .
    """,
    "grass": """
        ...g........ ...g.....g.. g..Gg....G.. G.gGG..g.G.g GGGtG..GGtGG
    """,
    "toadstool": """
        ..cccc..... .cwcccc.... cccccwcc... CCCCCCCC.c. ...ss...ccc ...sS....s. ...sS....s.
    """,
    "flowers": """
        .r....... ryr....w. .r....wyw .G..r..w. .G.ryr.G. GG..G..GG
    """,
    "roots": """
        t..G....t..G ..tG....t..t ...G....G... ...t....G... ...G....t... ...t........ . . . . . .
        . . . .
    """,
    "post": """
        Bn Bn Bn Bn Bn Bn Bn Bn Bn Bn Bn Bn Bn Bn Bn BBnn
    """,
    "lantern": """
        ..kk.. .kkkk. kkkkkk kywwyk kywwyk kyyyyk koyyok kkkkkk ..Bn.. ..Bn..
    """,
    "player": """
        ....rrr..... ..rrrrrrr... .rrrrrrrrr.. .rrRppppRr.. .rRppkppkr.. .rRpppppp... ..RRpppp..k.
        .rrrrrrrrpkk .rrrrrrr.yyy RrrrrrrR.ywy RrrrrrrR.yyy .RRRRRR...k. ..n..n...... ..nn.nn.....
    """,
    "beetle": """
        ......CCCC.... ....CCccccCC.. k..CccwccccCC. .k.CcccccccCCC .kkkCccccCCCCC kwkkCCCCCCCCCC
        kkkkkkkkkkkkk. ..k..k..k..k.. .k..k....k..k.
    """,
    "exit": """
        ...SSSSSS... ..SssssssS.. .SsnnnnnnsS. SsnoyyyyonsS SsnyywwyynsS SsnywwwwynsS SsnywwwwynsS
        SSnywwwwynSS SsnywwwwynsS SSnywwwwynSS SsnywwwwynsS SSnywwwwynSS SsnywwwwynsS SSnywwwwynSS
        SsnywwwwynsS SSSSSSSSSSSS
    """,
}
TILE_IDS = {name: 16 + index for index, name in enumerate((*_SPRITES, "wall"))}


def tileset() -> Image.Image:
    tiles = [*map(_earth, range(16)), *map(_sprite, _SPRITES.values()), _wall()]
    sheet = Image.new("RGBA", (COLUMNS * TILE, math.ceil(len(tiles) / COLUMNS) * TILE))
    for index, tile in enumerate(tiles):
        sheet.paste(tile, (index % COLUMNS * TILE, index // COLUMNS * TILE))
    return sheet


def glow() -> Image.Image:
    image = Image.new("RGBA", (4 * TILE, 4 * TILE))
    for radius, alpha in ((31, 14), (23, 28), (15, 48), (8, 76)):
        box = (32 - radius, 32 - radius, 31 + radius, 31 + radius)
        ImageDraw.Draw(image).ellipse(box, (255, 205, 110, alpha))
    return image


def sky(width: int, height: int) -> Image.Image:
    bands = ("#1d1a45", "#272158", "#372a6b", "#52357a", "#7a4485", "#a85687", "#d87583", "#f5a385")
    image, chance = Image.new("RGBA", (width, height)), random.Random(1)
    for x, y in product(range(width), range(height)):
        dither = (0.0, 0.2, 0.3, 0.1)[x % 2 + 2 * (y % 2)]
        band = min(int(y / height * 10 + dither), len(bands) - 1)
        image.putpixel((x, y), ImageColor.getrgb(bands[band]))
    draw = ImageDraw.Draw(image)
    for _ in range(width // 7):
        draw.point(
            (chance.randrange(width), chance.randrange(height // 2)), _INKS[chance.choice("wsS")]
        )
    for base, swell, pine, colour in (
        (0.66, 16, 0, "#6a3f7e"),
        (0.78, 9, 30, "#453068"),
        (0.92, 5, 46, "#2c2450"),
    ):
        for x in range(width):
            turn = math.tau * x / width
            top = height * base + swell * (math.sin(3 * turn + swell) + math.sin(7 * turn) / 2)
            draw.line((x, top, x, height), colour)
            if pine and chance.random() < 0.07:
                tall = pine * chance.uniform(0.6, 1.2)
                for tier in range(4):
                    tip, half = top - tall * (1 - tier / 5), tall * (tier + 2) / 20
                    foot = tip + tall * 0.42
                    draw.polygon((x, tip, x - half, foot, x + half, foot), colour)
    draw.ellipse((width * 0.7, 22, width * 0.7 + 27, 49), _INKS["w"])
    for x, y, size in ((6, 31, 5), (16, 38, 3), (15, 27, 2)):
        draw.ellipse((width * 0.7 + x, y, width * 0.7 + x + size, y + size), "#e8d9c4")
    return image


def _sprite(text: str) -> Image.Image:
    image, rows = Image.new("RGBA", (TILE, TILE)), text.split()
    for y, row in enumerate(rows, TILE - len(rows)):
        for x, ink in enumerate(row, (TILE - len(row)) // 2):
            if ink != ".":
                image.putpixel((x, y), ImageColor.getrgb(_INKS[ink]))
    return image


def _earth(joined: int) -> Image.Image:
    image = Image.new("RGBA", (TILE, TILE), _EARTH)
    draw, last = ImageDraw.Draw(image), TILE - 1
    for x, y, wide in ((2, 3, 3), (10, 7, 3), (4, 12, 2), (12, 13, 1)):
        draw.line((x, y + 1, x + wide, y + 1), _DARK_EARTH)
        draw.line((x, y, x + wide - 1, y), _STONE if joined != 15 else "#604a69")
    edges = {
        LEFT: (0, 0, 1, last),
        RIGHT: (last - 1, 0, last, last),
        DOWN: (0, last - 1, last, last),
    }
    for side, box in edges.items():
        if not joined & side:
            draw.rectangle(box, _STONE if side == LEFT else _DARK_EARTH)
    if not joined & UP:
        for x, depth in enumerate((4, 5, 5, 4, 3, 4, 6, 5, 4, 4, 3, 4, 5, 6, 5, 4)):
            draw.line((x, 0, x, depth + 1), _DARK_EARTH)
            draw.line((x, 0, x, depth), _INKS["t"])
            draw.line((x, 0, x, depth - 2), _INKS["G"])
        draw.line((0, 0, last, 0), _INKS["g"])
    for (across, x), (down, y) in product(((LEFT, 0), (RIGHT, last)), ((UP, 0), (DOWN, last))):
        if not joined & (across | down):
            draw.point([(x, y), (abs(x - 1), y), (x, abs(y - 1))], (0, 0, 0, 0))
    return image


def _wall() -> Image.Image:
    image = Image.new("RGBA", (TILE, TILE), "#211a38")
    for box in ((0, 0, 9, 6), (11, 0, 15, 6), (0, 8, 3, 14), (5, 8, 15, 14)):
        ImageDraw.Draw(image).rectangle(box, "#2b2244")
    return image
