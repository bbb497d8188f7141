import re

import pytest

from runner.render.terminal.view import print_view
from runner.views.table import Label, tabulate

LONG = Label("1. some_scheme", "bls12_381 row_length=2k", ("asymmetric", "repaired"))
HEADINGS = ["scheme", "encrypt+decrypt", "receiver_storage", Label("notion", prose=True)]
TABLE = tabulate("", HEADINGS, [(LONG, ["11.6 ms", "93.9 KiB", "semi-static IND-CPA"])])


def lines(capsys, table, width):
    print_view([table], width=width)
    return capsys.readouterr().out.splitlines()


def test_with_room_each_line_is_whole(capsys):
    head, line = lines(capsys, TABLE, 200)
    assert head.split() == list(map(str, HEADINGS))
    assert line.startswith(str(LONG))


def test_words_are_folded_before_a_table_is_cut(capsys):
    assert lines(capsys, TABLE, 50) == [
        "                encrypt+  receiver_",
        "scheme           decrypt    storage  notion",
        "1. some_scheme   11.6 ms   93.9 KiB  semi-static",
        "   bls12_381 row_length=2k           IND-CPA",
        "   [asymmetric] [repaired]",
    ]


@pytest.mark.parametrize("width", range(30, 120, 7))
def test_at_any_width_a_table_fits_and_loses_no_word(capsys, width):
    printed = lines(capsys, TABLE, width)
    assert max(map(len, printed)) <= width
    words = f"{LONG} 11.6 ms 93.9 KiB semi-static IND-CPA".split()
    assert set(words) <= set(" ".join(printed).split())


def test_an_empty_column_is_left_out_and_a_missing_figure_is_a_dash(capsys):
    table = tabulate(
        "", ["", "time", "floor", "notes"], [("a", ["1", "2", ""]), ("b", ["3", "", ""])]
    )
    assert re.fullmatch(r"b +3 +-", lines(capsys, table, 80)[-1])
    assert len(table.headings) == 2
