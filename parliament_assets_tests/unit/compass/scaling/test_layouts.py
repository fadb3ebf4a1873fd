import csv
import gzip
import io
import random

import numpy as np
import pytest

from parliament_assets.compass.scaling import csv_file, long, matrix
from parliament_assets.compass.scaling.coding import Coding
from parliament_assets.errors import ParliamentError
from parliament_assets_tests.support.vote_files import IDS, NAMES, PUBLISHED, VOTES

VOTEVIEW, POLIS, OWN, MEMBERS = (PUBLISHED[name][0] for name in ("voteview", "polis_votes", "own_long", "mp_votes"))
VOTEVIEW_ROWS = VOTEVIEW.split("\n", 1)[1]


def saved(text, change=lambda rows: rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(change(list(csv.reader(io.StringIO(text)))))
    return out.getvalue()


WAYS = {
    "clean": lambda text: text,
    "dutch excel": lambda text: "\ufeffsep=;\n" + saved(text.replace(".0", ".00"), delimiter=";").replace(".00", ",0"),
    "quoted tabs": lambda text: saved(text, delimiter="\t", quoting=csv.QUOTE_ALL),
    "capitals": lambda text: saved(text, lambda rows: [[cell.upper() for cell in rows[0]], *rows[1:]]),
    "titled": lambda text: f"Votes, all of them\nExported,2024-12-01\n,,\n{text}\n,,\nSource: the clerk\n",
    "padded": lambda text: saved(text, lambda rows: [["", *(f"{cell} " for cell in row), ""] for row in rows]),
    "gaps": lambda text: saved(text, lambda rows: [*rows[:4], [], [""] * 3, rows[0], *rows[4:]]),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("layout", PUBLISHED)
def test_each_layout_gives_the_same_votes_without_options(read, layout, way):
    text, actors = PUBLISHED[layout]
    found = read(WAYS[way](text))
    assert found.actors == actors
    np.testing.assert_array_equal(found.votes, VOTES)


def test_na_is_a_missing_id_among_numbers_and_a_name_among_names(read):
    found = read(VOTEVIEW + "117,House,1,NA,1,50\n117,House,1,NA,6,50\n117,House,NaN,14001,6,50\n")
    assert found.actors == IDS
    np.testing.assert_array_equal(found.votes, VOTES)
    assert "Rows left out, as the number of their actor or vote is missing: 3." in found.notes
    assert read(PUBLISHED["unvotes"][0].replace("Anna", "NA")).actors == ["NA", *NAMES[1:]]


@pytest.mark.parametrize("seed", range(10))
def test_any_long_file_comes_back(read, seed):
    rng = random.Random(seed)
    cast = {(f"Name, {a}", f"v{v}"): rng.choice([1, -1]) for a in range(9) for v in range(9) if rng.random() < 0.7}
    rows = [[*key, {1: rng.choice(["Yes", "YES "]), -1: "no"}[value]] for key, value in cast.items()]
    rng.shuffle(rows)
    order = rng.sample(range(3), 3)
    table = [[row[at] for at in order] for row in [["Member", "Roll call", "Vote"], *rows]]
    found = read(saved("", lambda _: table, delimiter=rng.choice(",;\t|")))
    votes = dict.fromkeys(row[1] for row in rows)
    np.testing.assert_array_equal(found.votes, [[cast.get((a, v), np.nan) for v in votes] for a in found.actors])


def test_congresses_number_their_votes_anew(read):
    both = VOTEVIEW + VOTEVIEW_ROWS.replace("117,", "118,").replace(",14001,", ",14001.0,")
    found = read(both)
    assert found.actors == IDS
    np.testing.assert_array_equal(found.votes, np.hstack([VOTES, VOTES]))
    assert "--where congress=118" in found.notes[1]


@pytest.mark.parametrize(
    ("where", "columns"),
    [
        (["motion_id=M2,m4"], [1, 3]),
        (["date=2024-01-17.."], [6, 7, 8]),
        (["date=..2024-01", "date=..2024-01-12"], [0, 1]),
        (["window_id=2023-Q4..2024-Q1", "mp_id=999..100000"], range(9)),
    ],
)
def test_where_picks_rows(read, where, columns):
    np.testing.assert_array_equal(read(MEMBERS, where=where).votes, VOTES[:, columns])


def test_own_codes_go_before_the_publishers(read):
    found = read(PUBLISHED["voeten"][0], Coding(no=["2,8,9"]))
    np.testing.assert_array_equal(found.votes, np.nan_to_num(VOTES, nan=-1))


def test_namesakes_stay_apart_and_a_renamed_member_stays_one(read):
    found = read(MEMBERS.replace("Cas", "Anna").replace("Dirk", "Dick", 2))
    assert found.actors == ["Anna (14001)", "Bért", "Anna (14003)", *NAMES[3:]]


def test_a_vote_may_take_two_columns(read):
    text = "day," + "\n".join([OWN.split("\n")[0], *(f"{d},{row}" for d in "ab" for row in OWN.splitlines()[1:])])
    text = text.replace("b,1,Anna,HB 1,Yea", "b,1,Anna,HB 1,Nay")
    with pytest.raises(ParliamentError, match=r"differ in 'day'.*add --vote bill --vote COLUMN"):
        read(text)
    assert read(text, vote=["day", "bill"]).votes[0, [0, 9]].tolist() == [1, -1]


def test_ids_as_a_spreadsheet_shows_them(read):
    found = read(VOTEVIEW.replace(",", ";").replace(";140", ";14.0").replace(";1;", ";１;", 1) + "-;-;-;-;-;%\n")
    assert found.actors == IDS
    np.testing.assert_array_equal(found.votes, VOTES)


def test_a_slip_in_an_id_is_pointed_out(read):
    assert "only one row, and so say nothing: 1, from line 2." in read(OWN.replace("HB 1", "HB l", 1)).notes[1]


def test_the_latest_vote_counts_in_polis(read):
    found = read(POLIS + "1800000000,,1,14001,0\n1600000000,,1,14001,1\n1800000000,,2,14001,-1\n")
    np.testing.assert_array_equal(found.votes[0], [np.nan, -1, *VOTES[0, 2:]])


def test_a_row_twice_counts_once_and_a_stray_conflict_not_at_all(read, monkeypatch):
    np.testing.assert_array_equal(read(VOTEVIEW + VOTEVIEW_ROWS).votes, VOTES)
    monkeypatch.setattr(long, "STRAY_CONFLICTS", 0.01)
    found = read(VOTEVIEW + "117,House,1,14001,6,50\n")
    np.testing.assert_array_equal(found.votes[0], [np.nan, *VOTES[0, 1:]])
    assert "lines 2 and 110" in found.notes[-1]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (OWN + "0,Anna,HB 1,Nay\n", {}, "Lines 2 and 110 give 'Anna' two choices in one vote"),
        (OWN + "0,Anna,HB 10,Maybe\n", {}, r"'Maybe' on line 110, column 4 \('vote'\), is no known vote"),
        (OWN + "0,,HB 10,Nay\n", {}, r"Line 110 has a choice, but column 2 \('legislator'\) is empty"),
        (OWN + "0,Smit, J.,HB 10,Nay\n", {}, "Line 110 has more cells"),
        (OWN.replace("Cas", '"Cas'), {}, "Line 4 is not valid CSV"),
        (PUBLISHED["un_library"][0] + "1,C1,Anna,Q\n", {}, "'Q' on line 218"),
        ((VOTEVIEW + VOTEVIEW_ROWS * 200).encode() + b"\xe9\n", {}, "Line 21710 is not UTF-8"),
        (POLIS + "1.7E+12,,1,14001,0\n", {}, "no exact time"),
        (OWN.split("\n")[0], {}, "no votes|no table"),
        (OWN, {"actor": "id"}, "--actor must name a column whose values recur"),
        (OWN, {"vote": ["id"]}, "--vote must name a column whose values recur"),
        (VOTEVIEW, {"actor": "cast_code"}, "each need their own column"),
        (VOTEVIEW, {"where": ["rollnumber=3"]}, "one roll call"),
        (VOTEVIEW, {"where": ["congress=3"]}, "No row has congress=3"),
        (VOTEVIEW, {"where": ["year=3"]}, "No column is called 'year'"),
        (VOTEVIEW, {"where": ["House"]}, "COLUMN=VALUE"),
        (MEMBERS.replace("2024-01-11", "11/01/2024"), {"where": ["date=2024-01-01.."]}, "'11/01/2024' in column 3"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_unclear_is_named(read, content, options, message):
    with pytest.raises(ParliamentError, match=message):
        read(content, **options)


def test_gzip_and_limits(read, monkeypatch):
    packed = gzip.compress(VOTEVIEW.encode())
    np.testing.assert_array_equal(read(packed, name="votes.csv.gz").votes, VOTES)
    with pytest.raises(ParliamentError, match="cannot be read"):
        read(packed[:-20], name="votes.csv.gz")
    monkeypatch.setattr(matrix, "MAX_CELLS", 100)
    with pytest.raises(ParliamentError, match=r"limit of 100 cells.*--where congress=117"):
        read(VOTEVIEW)
    with pytest.raises(ParliamentError, match="limit of 100 cells"):
        read(PUBLISHED["own_wide"][0])
    monkeypatch.setattr(csv_file, "MAX_MEGABYTES", 1)
    for name, pack in {"votes.csv": bytes, "votes.csv.gz": gzip.compress}.items():
        with pytest.raises(ParliamentError, match="limit of 1 MB"):
            read(pack(b"1," * 500_001), name=name)
