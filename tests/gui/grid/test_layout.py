from hypothesis import given, settings
from hypothesis import strategies as st

from lare_desktop.gui.grid.layout import Grid
from lare_desktop.gui.grid.selection import Selection


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(100, 2500), st.integers(0, 40), st.none() | st.integers(0, 40))
def test_each_tile_has_its_own_place_and_is_found_there(width, count, divider):
    grid = Grid(width, 240, count, None if divider is None else min(divider, count))
    places = [grid.place(index) for index in range(count)]
    assert len(set(places)) == count
    assert list(grid.between(-100, grid.height + 100)) == list(range(count))
    for index, (_, top) in enumerate(places):
        assert index in grid.row_at(top + 1)


def test_the_cursor_crosses_the_divider_in_its_column():
    grid = Grid(width=1000, wanted_size=240, count=14, divider=6)
    assert grid.columns == 4
    assert [grid.rows_away(index, 1) for index in (1, 3, 5, 11)] == [5, 5, 7, 11]
    assert [grid.rows_away(index, -1) for index in (1, 7, 9)] == [1, 5, 5]


def test_selecting_follows_a_file_manager():
    selection, keys = Selection(), "abcdefg"

    def click(index, ctrl=False, shift=False):
        selection.pick(keys, index, toggle=ctrl, extend=shift)
        return "".join(sorted(selection.chosen))

    assert click(2) == "c"
    assert click(4, shift=True) == "cde"
    assert click(1, shift=True) == "bc"
    assert click(5, ctrl=True) == "bcf"
    assert click(6, ctrl=True, shift=True) == "bcfg"
    assert click(1, ctrl=True) == "cfg"
    assert click(0) == "a"


def test_a_selection_survives_a_refresh_less_what_has_gone():
    after = Selection({"b", "c"}, cursor=2, anchor=1).carried_over("abc", "xyac")
    assert after == Selection({"c"}, cursor=3, anchor=None)
