import re
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument

from editor.features.help.manual import Manual
from editor.features.help.pages import page_html, pages
from solver_core.runtime.folders import shipped
from tests.editor.gestures import keys


def test_every_link_leads_to_a_place_that_the_wheel_has():
    htmls = {path: page_html(path) for path in pages()}
    urls = [QUrl(url) for url in re.findall('(?:href|src)="(file:[^"]+)', "".join(htmls.values()))]
    assert len(urls) > len(htmls)
    for url in urls:
        path = Path(url.toLocalFile())
        assert path.is_file()
        assert path.relative_to(shipped()).parts[0] in ("README.md", "docs", "resources")
        assert not url.fragment() or f'id="{url.fragment()}"' in htmls[path]


def test_links_pictures_back_and_search(open_scripted, qtbot):
    bench = open_scripted(None, ["help"])
    keys("F1")
    qtbot.waitUntil(lambda: any(it.isVisible() for it in bench.window.findChildren(Manual)))
    manual = bench.window.findChild(Manual)
    page = manual.page
    picture = QUrl.fromLocalFile(shipped("docs", "images", "editor.png"))
    assert page.document().resource(QTextDocument.ResourceType.ImageResource, picture).width()
    page.setSource(QUrl(QUrl.fromLocalFile(shipped("docs", "editor.md")).toString() + "#files"))
    assert manual.contents.currentItem().text() == "The editor"
    assert page.verticalScrollBar().value() > 0
    page.backward()
    assert manual.contents.currentRow() == 0
    manual.query.setText("RIGHT-DRAG")
    assert (manual.path.name, page.textCursor().selectedText()) == ("editor.md", "Right-drag")
    assert manual.contents.isRowHidden(0)
    manual.reject()
