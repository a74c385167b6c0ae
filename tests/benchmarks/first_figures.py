"""Opens the editor of the checkout that it is started in, and says when the first figures came.

It prints the seconds since `LAUNCHED` to a verdict, and to every character's difficulty.
"""

import os
import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from editor.app import run

seconds = {}


def watch():
    window = next(it for it in QApplication.topLevelWidgets() if hasattr(it, "workbench"))
    document, figures = window.workbench.document, window.workbench.figures

    def look():
        analysis = figures.analysis(document.level.id)
        results = analysis.results.values() if analysis else ()
        now = time.time() - float(os.environ["LAUNCHED"])
        if results:
            seconds.setdefault("verdict", now)
        if sum(bool(result.clear) for result in results) == len(document.pack.characters):
            seconds.setdefault("difficulty", now)
            window.close()

    figures.changed.connect(look)


application = QApplication([])
QTimer.singleShot(0, watch)
run()
print(*seconds.values())
