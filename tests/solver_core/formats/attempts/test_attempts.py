import pytest

from solver_core.errors import FileError
from solver_core.formats.attempts import read_attempts, reading, save_attempts
from solver_core.formats.overwrite import OverwriteGuard
from solver_core.model import Checkpoint, Level, Pack
from solver_core.model.attempts import RecordedAttempt
from solver_core.runtime.job import Job

ROWS = ("." * 1300, "#" * 1300)
PACK = Pack(
    levels=(
        Level("cave", ROWS, name="The Café"),
        Level("01", ROWS, name="Twin", characters=("tank",), checkpoints=(Checkpoint((4, 0)),)),
        Level("=1+1", ROWS, name="Twin"),
    )
)
EXPECTED = [
    RecordedAttempt("cave", "tank", True),
    RecordedAttempt("01", "tank", False, died_at=(12, 1)),
]


@pytest.fixture
def read(tmp_path):
    def from_text(text, encoding="utf-8", tile=1):
        (tmp_path / "plays.csv").write_bytes(text.encode(encoding))
        return read_attempts(tmp_path / "plays.csv", PACK, Job(), tile)

    return from_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "level,character,won,x,y\ncave,tank,1,,\n01,tank,0,12,1\nTotal,,1",
        "sep=;\r\nLevel;Character;Won?;Death X;Death Y\r\ncave;Tank;WAHR\r\n1;TANK;FALSCH;12,5;1,0",
        'May "tests,,\n\n\tLEVEL NAME\tHero\tResult\tDied at\n\tthe café \ttank\tWin\n\t\t\n'
        "\t'01\t\tdied\t(12.5, 7)",
        'died (1/0), level_id, character, where\n0, cave, tank, -\n1.0, 01, tank, "12,1"\n,,,',
        "level|character|won|x|y\ncave|tank|yes|3|0\nlevel|character|won|x|y\n01|tank|no|12|1",
    ],
)
def test_files_as_people_save_them(read, text, encoding):
    recording = read(text, encoding)
    assert (recording.attempts, recording.warnings) == (EXPECTED, ())


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("caev,tank,1", "line 4: the pack has no level “caev”; the nearest are cave"),
        ("twin,tank,1", "line 4: the level “twin” fits “01” and “=1\\+1”; give the id"),
        ("cave,tank,1\n\ncave,bob,1", "line 6: the pack has no character “bob”"),
        ("cave,,1", "line 4: no character is given"),
        (",tank,1", "line 4: the level is empty"),
        ("cave,tank,", "line 4: the outcome is empty"),
        ("cave,tank,3", "line 4: “3” is neither a win nor a loss"),
        ("cave,tank,0,2", "line 4: the leg is “2”, but “The Café” has no checkpoints"),
        ("01,tank,0,0", "line 4: the leg is “0”, but “Twin” has legs 1 to 2"),
        ('cave,tank,0,,"1,250",1', "line 4: “1,250” could be 1250 or 1.250"),
        ("cave,tank,0,,12,5,1,5", "line 4 has more cells than the header"),
        ("cave,tank,0,,inf,1", "line 4: “inf” is not a number"),
        ("cave,tank,0,,3", "line 4: a place of death needs both x and y"),
        ('cave,tank,1,,,"\ncave,tank,0,,,\n', "line 4 has a quote that is not closed"),
        ("", "there are no attempts"),
    ],
)
def test_a_bad_row_is_named(read, rows, message):
    with pytest.raises(FileError, match=f"plays.csv: {message}"):
        read(f"Title\n\nlevel,character,won,leg,x,y\n{rows}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("level,attempts,wins\ncave,9,3", "line 1 has no column called “won”"),
        ("cave,tank,1", "there is no header"),
        ("level,won,Won\ncave,1,0", "line 1: two columns are called “Won”"),
        ("PK\3\4", "this is a workbook"),
        ("level,won\n" + "01,1\n" * 9, "over the limit of 8 lines"),
    ],
)
def test_a_file_of_another_shape_is_refused(read, monkeypatch, text, message):
    monkeypatch.setattr(reading, "MAX_LINES", 8)
    with pytest.raises(FileError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("x", "y", "column"),
    [("1,250", "0,5", 1), ("1,250", "0.5", 1250), ("1.250", "0,5", 1250), ("1.250,5", "0", 1250)],
)
def test_other_numbers_settle_the_decimal_mark(read, x, y, column):
    assert read(f"level;won;x;y\n01;0;{x};{y}").attempts[0].died_at == (column, 0)


def test_pixels_are_noticed_and_can_be_converted(read):
    text = "level,won,x,y,mood\n01,0,20,5\n01,0,3200,40\n01,0,4800,40"
    recording = read(text)
    assert [each.died_at for each in recording.attempts] == [None] * 3
    assert "not used: mood" in recording.warnings[0]
    assert "first on line 3, so none is shown" in recording.warnings[1]
    assert [each.died_at for each in read(text, tile=32).attempts] == [(0, 0), (100, 1), (150, 1)]


def test_saved_attempts_come_back_stay_text_and_replace_nothing(tmp_path):
    path = tmp_path / "plays.csv"
    attempts = [RecordedAttempt("=1+1", "agile", True), EXPECTED[1]._replace(leg=1)]
    assert save_attempts(attempts, path, OverwriteGuard()) == []
    assert path.read_text("utf-8-sig").split()[1:] == ["'=1+1,agile,yes,,,", "'01,tank,no,2,12,1"]
    assert read_attempts(path, PACK, Job()).attempts == attempts
    save_attempts(EXPECTED, path, OverwriteGuard())
    assert read_attempts(tmp_path / "plays.csv.1.bak", PACK, Job()).attempts == attempts
