from dataclasses import replace

import pytest

from solver_core.formats.importer import import_files
from solver_core.formats.importer.linking import has_changed, relinked, reread
from solver_core.formats.maps.realignment import IN_DOUBT
from solver_core.formats.pack import load_pack, save_pack
from solver_core.model import Checkpoint, Enemy, Lift, Mark, MarkRule, Portal, Rect, Spring
from solver_core.runtime.job import Job
from tests.solver_core.formats.projects import (
    int_grid,
    ldtk_level,
    ldtk_project,
    tile_layer,
    tiled_map,
    tileset,
    write,
)

BEFORE = (".....", "..o..", "##.##")


@pytest.fixture
def merged(tmp_path):
    """Imports `before`, edits it here, and then gives the source the rows `after`."""

    def merge(edit, *after, before=BEFORE):
        pack = import_files(write(tmp_path / "a.txt", "\n".join(before))).pack
        write(tmp_path / "a.txt", "\n".join(after))
        found = reread(pack.with_level(edit(pack.levels[0])), None, Job())
        assert not found.errors
        return found.merges.get("a")

    return merge


def marked(level):
    return replace(level, start=(0, 1), starts={"tank": (1, 1)}).with_tiles({(4, 1): "G"})


def test_an_unchanged_source_changes_nothing(merged):
    assert merged(marked, *BEFORE) is None


def test_starts_and_goals_added_here_are_kept(merged):
    merge = merged(marked, "S....", "....#", "#####")
    assert not merge.clash
    assert merge.ours == merge.theirs
    assert merge.ours.rows == (".....", "....G", "#####")
    assert (merge.ours.start, merge.ours.starts) == ((0, 1), {"tank": (1, 1)})


def test_other_edits_are_carried_over(merged):
    enemy = Enemy((3, 0), (4, 0))

    def edit(level):
        return replace(level, name="Mine", moves=40, enemies=(enemy,)).with_tiles({(2, 1): "^"})

    merge = merged(edit, "S....", "..o..", "#####")
    assert not merge.clash
    ours = merge.ours
    assert (ours.rows, ours.start) == ((".....", "..^..", "#####"), (0, 0))
    assert (ours.name, ours.moves, ours.enemies) == ("Mine", 40, (enemy,))


def test_every_kind_of_entity_added_here_moves_with_the_content(merged):
    added = (
        Lift((0, 0), (3, 0), via=[(1, 1)]),
        Portal((0, 1), (4, 1)),
        Spring((0, 2), 3),
        Checkpoint((3, 1)),
        Checkpoint((1, 1)),
    )
    merge = merged(lambda it: it.with_entities(added), ".......", "....o..", "..##.##")
    assert (merge.clash, merge.ours.entities) == ("", tuple(each.moved(2, 0) for each in added))


def test_a_cell_changed_on_both_sides_is_a_clash(merged):
    merge = merged(lambda it: marked(it).with_tiles({(2, 2): "="}), "o....", "..o..", "#####")
    assert merge.clash == "1 cell changed both here and there"
    assert merge.ours.rows == ("o....", "..o.G", "##=##")
    assert merge.theirs.rows == ("o....", "..o.G", "#####")


def test_an_enemy_removed_here_stays_removed(merged):
    merge = merged(lambda it: replace(it, enemies=()), "oE.", "###", before=(".E.", "###"))
    assert (merge.clash, merge.ours.enemies) == ("", ())


def test_an_enemy_changed_on_both_sides_is_a_clash(merged):
    def hurry(level):
        return replace(level, enemies=(replace(level.enemies[0], speed=9),))

    assert "an enemy" in merged(hurry, "..E", "###", before=(".E.", "###")).clash


def test_edits_move_with_the_content_when_the_source_grows(merged):
    def edit(level):
        block = Rect(0, 0, 2, 2)
        return replace(marked(level), locks=(block,), marks=(Mark(MarkRule.SECRET, block),))

    merge = merged(edit, ".......", ".......", "....o..", "..##.##")
    assert not merge.clash
    assert (merge.ours.rows[2], merge.ours.start) == ("....o.G", (2, 2))
    assert merge.ours.locks == (merge.ours.marks[0].area,) == (Rect(2, 1, 2, 2),)


@pytest.mark.parametrize("grows", [True, False])
def test_edits_follow_a_resize_at_all_four_edges(merged, grows):
    wide = ["." * 14, *(f"..{row}......." for row in BEFORE), *["." * 14] * 4]
    (before, gap), (after, moved) = [(BEFORE, (2, 2)), (wide, (4, 3))][:: 1 if grows else -1]
    merge = merged(lambda it: it.with_tiles({gap: "="}), *after, before=before)
    assert (merge.clash, merge.ours.find("=")) == ("", [moved])


CAVE = ("..o......o..", ".==.....==..", "....^......#", "###.##.#####")


@pytest.mark.parametrize(
    ("after", "left", "right"),
    [
        ([row[:6] + "..." + row[6:] for row in CAVE], (1, 0), (11, 2)),
        ([row[:4] + row[6:] for row in CAVE], (1, 0), (6, 2)),
        ([*CAVE[:2], "." * 12, *CAVE[2:]], (1, 0), (8, 3)),
        ([".." + row[:-2] for row in CAVE], (3, 0), (10, 2)),
        ([row[5:] + row[:5] for row in CAVE], (8, 0), (3, 2)),
        ([".o.......o..", *CAVE[1:3], "######.#####"], (1, 0), (8, 2)),
    ],
    ids=["inserted", "deleted", "row", "offset", "wrapped", "painted"],
)
def test_edits_follow_content_that_moves_inside_the_source(merged, after, left, right):
    def edit(level):
        level = replace(level, start=(8, 2), portals=(Portal((1, 0), (8, 2)),))
        return level.with_tiles({(8, 2): "+"})

    merge = merged(edit, *after, before=CAVE)
    assert (merge.clash, merge.ours.find("+"), merge.ours.start) == ("", [right], right)
    assert merge.ours.portals == (Portal(left, right),)


@pytest.mark.parametrize(
    "edit",
    [lambda it: it.with_tiles({(5, 1): "+"}), lambda it: it.with_entities([Checkpoint((5, 1))])],
    ids=["tile", "entity"],
)
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (CAVE, [row[:4] + row[6:] for row in CAVE]),
        (("oo......oo", "S........G", "#" * 10), ("oo........oo", "S..........G", "#" * 12)),
        (
            ("." * 16, "." * 16, "....===.........", "." * 16, "." * 16, "#" * 9),
            ("." * 16, "." * 16, "...........===..", "." * 16, "." * 16, "#" * 9),
        ),
    ],
    ids=["deleted", "stretched", "cut and pasted"],
)
def test_an_edit_with_no_clear_place_is_a_clash(merged, edit, before, after):
    assert merged(edit, *after, before=before).clash == IN_DOUBT


def test_a_goal_that_the_source_cuts_off_is_a_clash(merged):
    assert "outside" in merged(marked, "...", "..o", "##.").clash


def test_a_level_resized_here_is_a_clash(merged):
    def widen(level):
        return replace(level, rows=["." + row for row in level.rows], start=(1, 1))

    merge = merged(widen, ".....", "..o..", "#####")
    assert merge.clash == "it was resized here"
    assert (merge.ours.width, merge.theirs.width, merge.theirs.start) == (6, 5, (0, 1))


def test_without_a_record_nothing_is_overwritten_unasked(merged):
    def damage(level):
        return replace(level, source=replace(level.source, imported={"level": "?"}))

    merge = merged(damage, ".....", ".....", "#####")
    assert "no record" in merge.clash
    assert merge.ours.rows == BEFORE


def test_the_record_of_the_first_release_is_still_read(merged):
    packed = "eJyLjlbSAwJ3JR0lZRBQitVRSlTSiTbQMYjVqa7ViY6ONgIxIQJGOmmJOcWpsbEQWievNCcHQoDlYwH3YxWU"

    def edit(level):
        record = level.source.imported | {"level": packed}
        return replace(level, moves=40, source=replace(level.source, imported=record))

    before = ("S.E.G", "#####")
    assert merged(edit, *before, before=before) is None
    merge = merged(edit, "S.E.G", "####.", before=before)
    assert (merge.clash, merge.ours.rows[1], merge.ours.moves) == ("", "####.", 40)


def test_links_survive_saving_and_moving_the_project(tmp_path):
    source = write(tmp_path / "game/maps/a.txt", "-T-\n###")
    save_pack(import_files(source, legend="kid-icarus").pack, tmp_path / "game/p.leap")
    assert '"maps/a.txt"' in (tmp_path / "game/p.leap").read_text()
    moved = (tmp_path / "game").rename(tmp_path / "moved")
    write(moved / "maps/a.txt", "-TT\n###")
    assert reread(load_pack(moved / "p.leap"), None, Job()).merges["a"].ours.rows[0] == "G=="


def test_a_tileset_is_among_the_files_that_are_followed(tmp_path):
    write(tmp_path / "art.tsj", tileset())
    linked = [{"firstgid": 1, "source": "art.tsj"}]
    pack = import_files(
        write(tmp_path / "a.tmj", tiled_map(tile_layer("Ground", "12"), tilesets=linked))
    ).pack
    [stamps] = reread(pack, None, Job()).stamps.values()
    assert not has_changed(stamps)
    write(tmp_path / "art.tsj", tileset({"id": 1, "type": "ladder"}))
    assert has_changed(stamps)
    assert reread(pack, None, Job()).merges["a"].ours.rows == ("#H",)


def test_a_renamed_ldtk_level_is_followed_and_a_deleted_one_reported(tmp_path):
    def save(*levels):
        return write(tmp_path / "g.ldtk", ldtk_project(*levels))

    room = int_grid("Collisions", "1")
    pack = import_files(save(ldtk_level("A", 0, room), ldtk_level("B", 1, room))).pack
    save(ldtk_level("Cave", 1, room))
    found = reread(pack, None, Job())
    [failure] = found.errors.values()
    assert (failure.level_ids, found.merges["b"].ours.name) == (["a"], "Cave")
    assert "no longer holds the level 'A'" in failure.message


def test_a_missing_source_can_be_located(tmp_path):
    source = write(tmp_path / "a.txt", "S.G")
    pack = import_files(source).pack
    moved = source.rename(tmp_path / "b.txt")
    [(path, failure)] = reread(pack, None, Job()).errors.items()
    assert failure.message.endswith("a.txt: the file is missing")
    assert not reread(relinked(pack, path, moved), None, Job()).errors


@pytest.mark.parametrize("missing", [True, False])
def test_one_bad_level_file_does_not_stop_the_later_levels(tmp_path, missing):
    listed = []
    for uid, name in enumerate("AB"):
        level = ldtk_level(name, uid, int_grid("Collisions", "1."))
        write(tmp_path / f"g/{name}.ldtkl", level)
        listed.append(level | {"layerInstances": None, "externalRelPath": f"g/{name}.ldtkl"})
    pack = import_files(write(tmp_path / "g.ldtk", ldtk_project(*listed))).pack
    write(tmp_path / "g/B.ldtkl", ldtk_level("B", 1, int_grid("Collisions", "11")))
    damaged = write(tmp_path / "g/A.ldtkl", "{")
    if missing:
        damaged.unlink()
    found = reread(pack, None, Job())
    [failure] = found.errors.values()
    assert (failure.level_ids, failure.missing) == (["a"], missing)
    assert "A.ldtkl" in failure.message
    assert found.merges["b"].ours.rows == ("##",)


def test_a_layer_renamed_in_the_source_leaves_its_correction_unmatched(tmp_path):
    source = write(tmp_path / "a.tmj", tiled_map(tile_layer("Goo", "1")))
    pack = import_files(source, mapping={"layers": {"Goo": "spikes"}}).pack
    assert reread(pack, None, Job()).unmatched == []
    write(source, tiled_map(tile_layer("Slush", "1")))
    assert reread(pack, None, Job()).unmatched == ["the mapping's layers['Goo'] matches nothing"]
