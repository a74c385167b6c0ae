"""Who plays, the verdicts, and what a click on the preview adds to the mapping."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from editor.features.import_export.importing.hero_dialog import HeroDialog
from editor.features.import_export.importing.meaning_dialog import MeaningDialog
from editor.features.import_export.importing.meanings_view import MEANING
from editor.features.import_export.importing.players_box import FROM_PACK, FROM_PHYSICS
from editor.features.import_export.importing.verdicts_view import VERDICT
from solver_core import Character, Pack, save_pack
from solver_core.formats.importer import import_files
from solver_core.formats.maps.meanings import MappingKey, Section
from solver_core.model import Rect
from tests.solver_core.formats.projects import box, object_layer, tile_layer, tiled_map, write

LEFT = Qt.MouseButton.LeftButton
WALL = (*["....."] * 2, *["....1"] * 3, "11111")


@pytest.fixture
def maps(tmp_path):
    """Two levels with a wall of 3, and a lamp on top that is their real exit."""
    things = object_layer(
        "Things",
        box(0, 4, name="player", id=1),
        box(2, 4, name="lamp", id=2),
        box(4, 1, name="lamp", id=3, properties=[{"name": "lit", "type": "bool", "value": True}]),
    )
    content = tiled_map(tile_layer("Ground", *WALL), things)
    return [write(tmp_path / f"{name}.tmj", content) for name in ("one", "two")]


@pytest.fixture
def workbench(open_window):
    return open_window(features=["import_export"])


@pytest.fixture
def dialog(workbench, maps, dialog_of):
    workbench.files.open(maps)
    return dialog_of(workbench)


@pytest.fixture
def wait(qtbot, workbench):
    return lambda: qtbot.waitUntil(lambda: workbench.jobs.idle, timeout=60_000)


@pytest.fixture
def pick(qtbot, wait):
    """Clicks through the open menu and its submenus."""

    def pick(*labels):
        for label in labels:
            menu = QApplication.activePopupWidget()
            [entry] = [it for it in menu.actions() if it.text().replace("&", "").startswith(label)]
            menu.setActiveAction(entry)
            if not entry.menu():
                qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
        wait()

    return pick


@pytest.fixture
def click(qtbot, dialog, pick):
    def click(cell, *labels):
        picture = dialog.preview.picture
        qtbot.mouseClick(picture, LEFT, pos=picture.box_of(Rect(*cell, 1, 1)).center())
        pick(*labels)

    return click


def verdicts(dialog):
    levels = dialog.levels
    return [levels.topLevelItem(row).text(VERDICT) for row in range(levels.topLevelItemCount())]


def ask_players(dialog, text):
    dialog.players.activated.emit(dialog.players.findText(text))


def test_a_hero_from_physics_is_tried_on_each_level(qtbot, workbench, dialog, click, wait):
    assert verdicts(dialog) == ["no goal", "no goal"]
    click((4, 1), "Goal here")
    assert verdicts(dialog) == ["unbeatable for Tank", "no goal"]
    assert "Tank" in dialog.preview.verdict.text()

    ask_players(dialog, FROM_PHYSICS)
    form = dialog.findChild(HeroDialog)
    assert not form.ok.isEnabled()
    for key, number in {"tile": 16, "run": 80, "jump": 260, "gravity": 600}.items():
        qtbot.keyClicks(form.physics.fields[key], str(number))
    form.name.setText("Fire fighter")
    form.switches["stomp"].click()
    qtbot.mouseClick(form.ok, LEFT)
    assert verdicts(dialog) == ["trying…", "trying…"]
    wait()
    assert verdicts(dialog) == ["beatable", "no goal"]
    assert dialog.tally.text() == "Fire fighter can beat 1 of 2 levels."
    qtbot.mouseClick(dialog.ok_button, LEFT)
    qtbot.waitUntil(lambda: workbench.document.modified)
    [hero] = workbench.document.pack.characters
    assert (hero.id, hero.stomp, hero.physics.jump) == ("fire-fighter", True, 260)


def test_another_pack_s_characters_replace_those_of_the_open_one(
    qtbot, open_window, maps, tmp_path, dialog_of, answer_file_dialogs
):
    pack = import_files(maps).pack
    workbench = open_window(pack, features=["import_export"])
    save_pack(Pack(characters=(Character("cat"),), levels=pack.levels), tmp_path / "cat.leap")
    workbench.actions["import.meanings"].trigger()
    dialog = dialog_of(workbench)
    answer_file_dialogs(maps[0])
    ask_players(dialog, FROM_PACK)
    assert "not a Leapcount pack" in dialog.problem.text()
    answer_file_dialogs(tmp_path / "cat.leap")
    ask_players(dialog, FROM_PACK)
    assert "replace Tank, Runner and Agile" in dialog.replacing.text()
    qtbot.mouseClick(dialog_of(workbench).ok_button, LEFT)
    assert workbench.document.pack.characters == (Character("cat"),)


def test_ends_and_a_ceiling_are_set_for_one_level_or_all_and_removed(qtbot, dialog, click, wait):
    click((1, 4), "Start here")
    click((1, 4), "In all levels", "Goal along an edge", "Right")
    click((1, 4), "In all levels", "Ceiling")
    click((1, 4), "Ceiling")
    own = {"one": {"start": [1, 4], "ceiling": False}}
    assert dialog.mapping == {"goal": "right", "ceiling": True, "levels": own}
    one, two = dialog.imported.pack.levels
    assert (one.start, one.ceiling, two.start, two.ceiling) == ((1, 4), False, (0, 4), True)
    assert two.find("G") == one.find("G") != []

    assert dialog.choices.item(0).text() == "Goal: right edge"
    dialog.choices.setCurrentRow(0)
    qtbot.keyClick(dialog.choices, Qt.Key.Key_Delete)
    wait()
    assert verdicts(dialog) == ["no goal", "no goal"]


@pytest.mark.parametrize(
    ("which", "goals"),
    [
        ("Only this one", [1, 0]),
        ("Every lamp whose lit is True, in all levels (2)", [1, 1]),
        ("Every lamp, in this level (2)", [2, 0]),
    ],
)
def test_an_object_is_singled_out(qtbot, dialog, click, wait, which, goals):
    click((4, 1), "lamp")
    form = dialog.findChild(MeaningDialog)
    form.target.setCurrentIndex(form.target.findText(which))
    form.meaning.setCurrentText("Goal")
    qtbot.mouseClick(form.ok, LEFT)
    wait()
    assert [len(level.find("G")) for level in dialog.imported.pack.levels] == goals


def test_a_meaning_s_settings_are_edited_and_checked(qtbot, dialog, pick, wait):
    view, key = dialog.meanings, MappingKey(Section.OBJECTS, "Things/lamp")
    for label in ("Spring", "Set its height"):
        qtbot.mouseClick(view.viewport(), LEFT, pos=view.visualItemRect(view.rows[key]).center())
        pick(label)
    form = dialog.findChild(MeaningDialog)
    qtbot.keyClicks(form.fields["height"], "220")
    assert (form.ok.isEnabled(), "32" in form.problem.text()) == (False, True)
    qtbot.keyClick(form.fields["height"], Qt.Key.Key_Backspace)
    qtbot.mouseClick(form.ok, LEFT)
    wait()
    assert dialog.mapping == {"objects": {"Things/lamp": {"as": "spring", "height": 22}}}
    assert view.rows[key].text(MEANING) == "Spring (height 22) ▾"


def test_the_preview_works_by_keyboard(qtbot, dialog, pick):
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Space):
        qtbot.keyClick(dialog.preview.picture, key)
    pick("Start here")
    assert dialog.preview.level.start == (1, 1)
