import csv
import io
import json
import os
import random
import subprocess
import sys
from collections import namedtuple
from datetime import date
from decimal import Decimal

import pytest

from parliament_assets.cells import PAGE_ROWS, write_csv
from parliament_assets.cli.output import Format, cut_to, note, one_more, print_rows


def as_csv(row, **options):
    file = io.StringIO(newline="")
    write_csv(file, ["column"] * len(row), [row], **options)
    file.seek(0)
    return list(csv.reader(file, delimiter=";" if options else ","))[1]


@pytest.mark.parametrize("text", ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "\t1", "  =1", "\n=1", "＝1"])
def test_formulas_are_defused(text):
    assert as_csv([text]) == [f"'{text}"]


def test_numbers_dates_and_nested_values_stay_what_they_are():
    row = [-3, -0.5, Decimal("-1.25"), "-7", float("nan"), None, True, date(2024, 1, 2), [{"a": "é"}]]
    assert as_csv(row) == ["-3", "-0.5", "-1.25", "-7", "", "", "true", "2024-01-02", '[{"a": "é"}]']
    assert as_csv([-0.5, "a;b. c"], is_dutch=True) == ["-0,5", "a;b. c"]


def test_any_text_stays_in_its_cell():
    chance = random.Random(0)
    for _ in range(300):
        row = ["".join(chance.choices('=+-@ ,;"\n\r\t\x1bé1', k=chance.randrange(6))) for _ in range(3)]
        cells = as_csv(row)
        assert len(cells) == 3
        assert not any(cell.lstrip().startswith(("=", "@")) or "\x1b" in cell for cell in cells)


@pytest.mark.parametrize("width", [1, 3])
def test_csv_is_what_the_csv_module_would_write(width):
    chance = random.Random(0)
    rows = [["".join(chance.choices('a ,;"\né', k=chance.randrange(3))) for _ in range(width)] for _ in range(1200)]
    written, expected = io.StringIO(newline=""), io.StringIO(newline="")
    write_csv(written, rows[0], rows[1:])
    csv.writer(expected, lineterminator="\n").writerows(rows)
    assert written.getvalue() == expected.getvalue()


def test_equal_values_that_read_differently_are_not_mixed_up(capsys):
    print_rows(["a", "b"], [(1, 0.0), (True, -0.0), (1.0, None)] * 3, Format.csv)
    assert capsys.readouterr().out.splitlines()[1:] == ["1,0.0", "true,-0.0", "1.0,"] * 3


@pytest.mark.parametrize("count", [0, 2, PAGE_ROWS + 1])
def test_json_is_valid_and_loses_nothing(capsys, count):
    print_rows(["a", "b", "a"], [("é\x9b\x1b", float("nan"), date(2024, 1, 2))] * count, Format.json, "Title")
    printed = capsys.readouterr().out
    assert json.loads(printed) == [{"a": "é\x9b\x1b", "b": None, "a_3": "2024-01-02"}] * count
    assert "\x9b" not in printed


def test_a_piped_table_has_each_row_whole_on_one_line(capsys):
    print_rows(["title", "n"], [("word\n" * 100, -0.0001)] * (PAGE_ROWS + 1), Format.table)
    _, *lines = capsys.readouterr().out.splitlines()
    assert lines == [f"{'word ' * 100} 0.000"] * (PAGE_ROWS + 1)


@pytest.mark.parametrize("count_columns", [2, 12])
def test_a_terminal_gets_all_the_text_within_its_width(capsys, monkeypatch, count_columns):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "unknown")
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    row = ["[red]:smile:[/]\x1b[2J " + "stikstof " * 20] * count_columns
    print_rows([f"[b]{n}" for n in range(count_columns)], [row], Format.table)
    printed = capsys.readouterr().out
    assert max(map(len, printed.splitlines())) <= 80
    assert printed.count("[red]:smile:[/]") == printed.count("[b]") == count_columns
    assert printed.count("stikstof") == 20 * count_columns
    assert "\x1b[2J" not in printed


def test_a_pipe_gets_utf8_whatever_the_system_uses():
    code = r"from parliament_assets.cli.output import print_line; print_line('Erdo\u011fan', bold=True)"
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert printed.decode().strip() == "Erdoğan"


@pytest.mark.parametrize("format", Format)
def test_rows_stream_and_a_closed_pipe_ends_quietly(format):
    code = (
        "from itertools import count; from parliament_assets.cli.output import *;"
        f"print_rows(['n'], zip(count()), Format('{format}'))"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(("is_terminal", "gap"), [(True, "\n"), (False, " ")])
def test_a_remark_wraps_between_words_on_a_terminal_only(capsys, monkeypatch, is_terminal, gap):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setenv("COLUMNS", "20")
    parts = ["There is more on", "https://example.org/a-long-path/to-a-page", "than fits here."]
    note(" ".join(parts))
    assert capsys.readouterr().err == gap.join(parts) + "\n"


def test_csv_for_excel_in_dutch_has_flat_cells(capsys):
    change = namedtuple("Change", "party share note")
    cited = [{"motion_id": "m", "case_number": "2025Z1", "title": "Motie"}]
    changes = [change("SP", 0.5, None), change("A", 1.0, "x")]
    rows = [(0.25, ["SP", "PVV"], ["zorg, ggz", "wonen"], changes, cited, ["=1"])]
    print_rows(["share", "parties", "topics", "changes", "votes", "formula"], rows, Format.csv_nl)
    assert capsys.readouterr().out.splitlines() == [
        "\ufeffshare;parties;topics;changes;votes;formula",
        "0,25;SP, PVV;zorg, ggz | wonen;party: SP, share: 0,5 | party: A, share: 1,0, note: x;2025Z1;'=1",
    ]


@pytest.mark.parametrize(("limit", "count", "is_cut"), [(2, 2, True), (3, 3, False), (0, 3, False)])
def test_a_list_that_is_cut_says_so(capsys, limit, count, is_cut):
    assert len(cut_to(limit, [1, 2, 3][: one_more(limit) or None])) == count
    assert ("is cut at" in capsys.readouterr().err) == is_cut
