import os
import sys
from dataclasses import replace

import pytest

from solver_core.formats.pack import load_pack, save_pack
from solver_core.model import Pack
from tests.editor.conftest import FLAT

PACK = Pack(levels=(FLAT,))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_work_on_a_file_whose_name_is_not_unicode_comes_back(open_window, tmp_path, qtbot):
    path = tmp_path / os.fsdecode(b"caf\xe9.leap")
    save_pack(PACK, path)
    first = open_window(PACK, [])
    first.files.open([path])
    qtbot.waitUntil(lambda: first.document.path == path)
    first.document.apply("Rename", replace(PACK, name="Unsaved"))
    first.window.close_keeping_work()

    second = open_window(PACK, [])
    second.recovery.offer_abandoned_work()
    [notice] = second.notices.shown.values()
    notice.buttons["Recover"].click()
    assert second.files.save()
    assert second.files.finish_saving()
    assert load_pack(path).name == "Unsaved"
