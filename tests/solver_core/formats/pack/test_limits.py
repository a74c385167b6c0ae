import subprocess
import sys
from dataclasses import replace

import pytest

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.pack import dump_pack, load_pack, save_pack
from solver_core.formats.pack.writing import SizeGuard
from solver_core.model import Character, Enemy, Level, Pack
from solver_core.model.limits import MAX_FILE_BYTES

CAPPED_READER = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (450 * 2**20, 450 * 2**20))
from solver_core.errors import FileError
from solver_core.formats.pack import load_pack
try:
    load_pack(sys.argv[1])
except FileError as error:
    print(error)
"""


def many(item):
    """A list that all but fills the largest file."""
    return "[" + f"{item}," * ((MAX_FILE_BYTES - 999) // (len(item) + 1)) + item + "]"


def level(members):
    return f'"levels": [{{"id": "big", {members}}}]'


OVERSIZED = {
    "levels is over the limit of 1,000": lambda: f'"levels": {many("{}")}',
    "characters is over the limit of 16": lambda: f'"characters": {many("{}")}',
    "enemies is over the limit of 2,000": lambda: level('"enemies": ' + many('{"at":[0,0]}')),
    "rows is over the limit of 2,048": lambda: level('"rows": ' + many('".."')),
    "a side is over the limit of 2,048": lambda: level(f'"rows": ["{"." * 60_000_000}"]'),
    "level is over the limit of 300,000": lambda: level(
        '"rows": [' + ",".join([f'"{"." * 2048}"'] * 2048) + "]"
    ),
    "from 1 to 20,000": lambda: level('"rows": ["."], "moves": 1000000000000'),
    "over the limit of 64 MiB": lambda: " " * MAX_FILE_BYTES,
    "not enough memory": lambda: f'"junk": {many("[]")}',
}
SLOW_TO_BUILD = {
    "characters is over the limit of 16",
    "enemies is over the limit of 2,000",
    "rows is over the limit of 2,048",
    "not enough memory",
}


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize(
    "refusal",
    [pytest.param(it, marks=[pytest.mark.slow] * (it in SLOW_TO_BUILD)) for it in OVERSIZED],
)
def test_each_limit_is_named_under_a_memory_cap(refusal, tmp_path):
    path = tmp_path / "big.leap"
    path.write_text(f'{{"format": "leapcount-pack", "version": 1, {OVERSIZED[refusal]()}}}')
    done = subprocess.run(
        [sys.executable, "-c", CAPPED_READER, path], capture_output=True, text=True, check=True
    )
    path.unlink()
    assert refusal in done.stdout


def test_a_pack_at_every_limit_opens_again(tmp_path):
    crowded = Level("crowded", ("." * 600,) * 500, enemies=(Enemy((0, 0), (0, 0)),) * 2_000)
    thin = Level("wide", ("." * 2_048,), moves=20_000), Level("tall", (".",) * 2_048)
    pack = Pack(
        characters=tuple(Character(f"c{number}") for number in range(16)),
        levels=(crowded, *thin, *(Level(f"l{number}", ("." * 900,)) for number in range(997))),
    )
    save_pack(pack, tmp_path / "full.leap")
    assert load_pack(tmp_path / "full.leap") == pack


@pytest.mark.slow
def test_the_largest_file_opens_again_and_one_more_byte_is_refused(tmp_path):
    guard, path = SizeGuard(), tmp_path / "largest.leap"
    pack = Pack(name="x", levels=(Level("a", ("." * 2_000,) * 150),))
    pack = replace(pack, name="x" * (1 + MAX_FILE_BYTES - guard.size(pack)))
    guard.check(pack)
    save_pack(pack, path)
    assert path.stat().st_size == MAX_FILE_BYTES
    assert load_pack(path) == pack
    path.unlink()

    over = pack.with_level(replace(pack.levels[0], id="a", ceiling=True))
    with pytest.raises(InvalidValueError, match="64 MiB"):
        guard.check(over)
    with pytest.raises(FileError, match="64 MiB"):
        dump_pack(replace(pack, name=pack.name + "x"))
