"""The manual's pages, as the HTML that Qt can show."""

import re
from functools import cache
from html import escape, unescape
from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage

from solver_core.runtime.folders import shipped

HOME = shipped("README.md")
_WIDEST_PICTURE = 720
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def pages() -> dict[Path, str]:
    """The text of each: the README first, and then the others in the order of its contents."""
    home = HOME.read_text(encoding="utf-8")
    places = {path: home.rfind(f"docs/{path.name}") for path in shipped("docs").glob("*.md")}
    paths = sorted(places, key=lambda path: (places[path] < 0, places[path], path))
    return {path: path.read_text(encoding="utf-8") for path in (HOME, *paths)}


@cache
def page_html(path: Path) -> str:
    """With GitHub's anchors on its headings, and its links made absolute."""
    text, base = path.read_text(encoding="utf-8"), QUrl.fromLocalFile(path)
    if path.suffix != ".md":
        return f"<pre>{escape(text)}</pre>"
    tokens = _MARKDOWN.parse(text)
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            words = re.sub(r"[^\w -]", "", tokens[index + 1].content.lower())
            token.attrSet("id", words.replace(" ", "-"))
        elif token.type == "fence":
            token.content = token.content.rstrip()
        for child in token.children or ():
            for key in {"href", "src"} & child.attrs.keys():
                child.attrSet(key, base.resolved(QUrl(str(child.attrs[key]))).toString())
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


@cache
def picture(path: Path, screen_ratio: float) -> QImage:
    """Scaled to fit the page."""
    image = QImage(str(path))
    ratio = min(screen_ratio, max(image.width() / _WIDEST_PICTURE, 1))
    width = min(image.width(), round(_WIDEST_PICTURE * ratio))
    image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
    image.setDevicePixelRatio(ratio)
    return image


def prepare(path: Path, screen_ratio: float) -> None:
    """Do the slow part of showing a page, on any thread."""
    for url in re.findall('<img src="([^"]+)"', page_html(path)):
        picture(Path(QUrl(unescape(url)).toLocalFile()), screen_ratio)
