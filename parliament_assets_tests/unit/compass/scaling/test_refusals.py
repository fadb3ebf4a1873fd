"""What cannot be read is named, and the advice that comes with it works."""

import gzip
import io
import json
import re
import shlex
import zipfile

import numpy as np
import pytest
from typer.testing import CliRunner

from parliament_assets.cli.scale import commands
from parliament_assets.compass.scaling.coding import Coding
from parliament_assets.errors import ParliamentError
from parliament_assets_tests.support.vote_files import NAMES, PUBLISHED, VOTES, long_file, text_of, wide_file

VOTEVIEW, WIDE = PUBLISHED["voteview"][0], PUBLISHED["own_wide"][0]
LETTERS = "a,b,c,d,e,f,g,h,i"
BY_VOTE = [[f"m{at}", *({1: "voor", -1: "tegen"}.get(v, "") for v in row)] for at, row in enumerate(VOTES.T)]


@pytest.fixture
def scale(tmp_path):
    def scale(content, *options):
        (path := tmp_path / "votes.csv").write_text(content, encoding="utf-8")
        result = CliRunner().invoke(commands, [str(path), "--format", "json", *options], catch_exceptions=False)
        return [(row["x"], row["y"]) for row in json.loads(result.stdout)]

    return scale


def zipped(name, content=""):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


def per_actor(header, *templates):
    return text_of(header, [templates[at % len(templates)].format(name).split("|") for at, name in enumerate(NAMES)])


@pytest.mark.parametrize(
    ("content", "layout"),
    [
        (zipped("[Content_Types].xml"), r"Excel workbook \(.xlsx\)"),
        (zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "OpenDocument"),
        (zipped("votes.csv"), "ZIP archive"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"Excel workbook \(.xls\)"),
        (b"PAR1\x15\x04", "Parquet"),
        (gzip.compress(b"a,b", mtime=0), "ends in .gz"),
        ('[{"icpsr": 1, "cast_code": 1}]', "JSON"),
        ("<!DOCTYPE html><p>Not found", "web page"),
        (per_actor("position,member.id,member.last_name", "FOR|1|{}", "AGAINST|2|{}"), "HowTheyVote's CSV of one roll"),
        (per_actor("icpsr,state_icpsr,bioname,a,b", "1|2|{}|0|1", "2|2|{}|1|1"), "Voteview's list of members"),
        (per_actor("rollnumber,yea_count,nay_count", "1|1|0"), "Voteview's list of roll calls"),
        (per_actor("comment-id,comment,total-votes,total-agrees", "1|{}|1|0"), "totals of a Pol.is"),
        (long_file("rcid,country_code,vote", "{vote}|NA|{code}", "yes", "no", "abstain"), "several votes, by column 1"),
        (long_file("vote_id,member_id,position", "{vote}|{id}|", "", "", ""), "choices belong in column 3"),
        (per_actor("comment-id,author-id,agrees,moderated,comment-body", "1|0|1|-1|{}"), "comments of a Pol.is"),
        (wide_file(f"participant,n-votes,n-important,{LETTERS}", "{at}|9|3"), "found important"),
        (per_actor("motion_id,position,actor,mp_id,vote", "m|1|{}||voor"), "vote_rows"),
        (per_actor("Nr,Name,ja,nein,ungültig", "1|{}|1|0|0", "1|{}|0|1|0", "1|{}|0|0|1"), "column per answer"),
        (per_actor("name,yes,no,abstain", "{}|x||", "{}||x|", "{}|||x"), "column per answer"),
        (per_actor("name,pour,contre,blanc", "{}|1|0|0", "{}|0|1|0", "{}|0|0|1"), "column per answer"),
        (per_actor("name,party,outcome", "{}|D|Yea", "{}|R|Nay"), r"one roll call, in column 3 \('outcome'\)"),
        (per_actor("name,vote,new", "{}|Yea|true", "{}|Nay|true", "{}|Nay|false"), "one roll call, in column 2"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_the_layout_is_named(read, content, layout):
    with pytest.raises(ParliamentError, match=layout):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        VOTEVIEW + VOTEVIEW.split("\n", 1)[1].replace("House", "Senate").replace(",140", ",150"),
        long_file("nr,wer,was,wie", "{row}|{name}|{vote}|{code}", "1", "0", ""),
        long_file("nr,was,wer,neu,wie", "r{row}|V{vote}|{name}|{flag}|{code}", "1", "0", ""),
        long_file("Wer stimmt,Worüber,Wie", "{name}|V{vote}|{code}", "ja", "nein", "-"),
        long_file("name,item,answer", "{name}|{vote}|{code}", "yes", "no", ""),
        long_file("", "{name}|V{vote}|{code}", "yes", "no", "").split("\n", 1)[1],
        wide_file("name,1,2,3,4,5,6,7,8,9", "{name}", "1", "-1", "0"),
        wide_file("name,,1,2,3,4,5,6,7,8,9", "{name}|{flag}").replace("Cas,0", "Cas,7"),
        wide_file("name,0,1,2,3,4,5,6,7,8,9", "{name}|{flag}").replace("Cas,0", "Cas,7"),
        wide_file(f"party,who,{LETTERS}", "P{flag}|{name}"),
        text_of(",".join(["motion_id", *NAMES]), BY_VOTE),
    ],
    ids=lambda content: content[:25],
)
def test_the_first_advice_gives_the_right_positions(scale, content):
    with pytest.raises(ParliamentError) as refusal:
        scale(content)
    advice = re.search(r"(?:[Aa]dd|with) (--(?!yes).*?)(?: or |\.(?: |$))", str(refusal.value))[1]
    assert scale(content, *shlex.split(advice)) == scale(WIDE)


def test_a_row_of_totals_is_not_blamed_on_a_column(read):
    with pytest.raises(ParliamentError, match="or delete line 14"):
        read(WIDE + "Total,,5,6,7,4,5,6,7,4,5\n")


@pytest.mark.parametrize("heading", ["district", "Wahlkreis"])
@pytest.mark.parametrize("codes", [("1", "0", ""), ("1", "6", "9")])
def test_a_district_is_no_vote(read, heading, codes):
    coding = Coding(["1,2,3"], ["4,5,6"], ["0,7,8,9"]) if "6" in codes else Coding()
    found = read(wide_file(f"name,{heading},{LETTERS}", "{name}|{district}", *codes), coding)
    np.testing.assert_array_equal(found.votes, VOTES)
    assert f"Not read as votes: column 2 ({heading!r})." in found.notes


@pytest.mark.parametrize("headings", ["Surname,title,born", "country,date,roll"])
def test_a_title_or_date_beside_the_names_leaves_the_rows_actors(read, headings):
    assert read(wide_file(f"{headings},{LETTERS}", "{name}|Dr|{id}")).actors == NAMES


def test_numbered_votes_stay_a_header_when_the_numbers_are_codes(read):
    found = read(wide_file("name,1,2,3,4,5,6,7,8,9", "{name}", "1", "6", "9"), Coding(["1,2,3"], ["4,5,6"], ["7,8,9"]))
    np.testing.assert_array_equal(found.votes, VOTES)


def test_votes_may_be_called_like_columns_of_another_layout(read):
    found = read(wide_file("name,motion,vote,gender,vote.1,bill,f,g,h,i", "{name}", "yes", "no"))
    np.testing.assert_array_equal(found.votes, VOTES)


def test_votes_that_give_no_positions_are_refused(scale):
    with pytest.raises(ParliamentError, match="No chain of shared votes links '14001' to '15001'"):
        scale(VOTEVIEW + VOTEVIEW.split("\n", 1)[1].replace("117,", "17,").replace(",140", ",150"))
    with pytest.raises(ParliamentError, match="Only one vote is contested"):
        scale("actor,a,b\nAnna,1,1\nBert,1,-1\nCas,1,1\n")
