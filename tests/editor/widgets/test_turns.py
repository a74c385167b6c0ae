from PySide6.QtWidgets import QApplication


def test_a_change_of_theme_is_painted_in_a_later_turn_and_so_are_further_changes(
    open_scripted, qtbot
):
    bench, frames = open_scripted(features=[]), []
    QApplication.processEvents()
    bench.canvas.add_layer(lambda *_: frames.append(bench.theme.dark))
    dark = not bench.theme.dark
    bench.theme.set_dark(dark)
    QApplication.sendPostedEvents()
    assert frames == []
    qtbot.waitUntil(lambda: dark in frames)
    frames.clear()
    bench.canvas.update()
    QApplication.sendPostedEvents()
    assert frames == [dark]
    bench.theme.set_dark(not dark)
