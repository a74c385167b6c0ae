"""The manual's pages, as the HTML that Qt can show."""

import re
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import QUrl

from solver_core.runtime.folders import shipped

HOME = shipped("README.md")
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def pages() -> dict[Path, str]:
    """The text of each: the README first, and then the others in the order of its contents."""
    home = HOME.read_text(encoding="utf-8")
    places = {path: home.rfind(f"docs/{path.name}") for path in shipped("docs").glob("*.md")}
    paths = sorted(places, key=lambda path: (places[path] < 0, places[path], path))
    return {path: path.read_text(encoding="utf-8") for path in (HOME, *paths)}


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
