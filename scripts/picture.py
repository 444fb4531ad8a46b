"""A terminal's screen as a PNG. Needs the DejaVu fonts."""

from functools import cache
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

_WIDTH, _HEIGHT, _SIZE, _MARGIN = 12, 24, 20, 14
_DEFAULTS = {"fg": "e8e0cf", "bg": "15181d"}


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' if bold else ''}.ttf", _SIZE)


def _colour(char: pyte.screens.Char, layer: str) -> str:
    name = getattr(char, layer)
    name = _DEFAULTS[layer] if name == "default" else name
    return f"#{name}" if set(name) <= set("0123456789abcdef") else name


def picture_of(screen: pyte.Screen) -> Image.Image:
    size = screen.columns * _WIDTH + 2 * _MARGIN, screen.lines * _HEIGHT + 2 * _MARGIN
    image = Image.new("RGB", size, _colour(screen.buffer[0][0], "bg"))
    draw = ImageDraw.Draw(image)
    cells = [
        (_MARGIN + x * _WIDTH, _MARGIN + y * _HEIGHT, screen.buffer[y][x])
        for y in range(screen.lines)
        for x in range(screen.columns)
    ]
    for x, y, char in cells:
        paper = _colour(char, "fg" if char.reverse else "bg")
        draw.rectangle((x, y, x + _WIDTH - 1, y + _HEIGHT - 1), paper)
    for x, y, char in cells:
        ink = _colour(char, "bg" if char.reverse else "fg")
        draw.text((x, y), char.data, ink, _font(char.bold))
        for drawn, height in ((char.strikethrough, _HEIGHT // 2), (char.underscore, _HEIGHT - 2)):
            if drawn:
                draw.line((x, y + height, x + _WIDTH, y + height), ink)
    return image.quantize(256, Image.Quantize.MAXCOVERAGE)


def save_picture(screen: pyte.Screen, path: Path) -> None:
    picture_of(screen).save(path, optimize=True)
