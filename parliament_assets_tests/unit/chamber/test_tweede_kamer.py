import gzip
import json
import re
from datetime import date, timedelta

import pytest

from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.quarters import FIRST_RECORDED, today

KAMER = tweede_kamer()
PARTIES = {party.party for party in KAMER.parties}


def in_office(day):
    return [row for row in KAMER.cabinet_parties if row.first_day <= day <= (row.last_day or day)]


def governing(day):
    return {row.party for row in in_office(day)}


@pytest.mark.parametrize(
    ("spelling", "party"),
    [("Nieuw Sociaal Contract", "NSC"), ("FvD", "FVD"), (" gl-pvda ", "GroenLinks-PvdA"), ("Nieuw", "Nieuw")],
)
def test_short_name(spelling, party):
    assert KAMER.short_name(spelling) == party


def test_the_files_name_only_listed_parties():
    assert len(PARTIES) == len(KAMER.parties)
    assert all(re.fullmatch("#[0-9a-f]{6}", party.colour) for party in KAMER.parties)
    named = {party for row in KAMER.party_lineage for party in (row.predecessor, row.successor)}
    assert named | {row.party for row in KAMER.cabinet_parties} | set(KAMER.spellings.values()) <= PARTIES


def test_one_cabinet_governs_on_each_day():
    first = FIRST_RECORDED.first_day
    days = [first + timedelta(count) for count in range((today() - first).days + 1)]
    assert len(days) > 6000
    assert [day for day in days if len({row.cabinet for row in in_office(day)}) != 1] == []


@pytest.mark.parametrize(
    ("day", "party"), [(date(2010, 2, 23), "PvdA"), (date(2025, 6, 3), "PVV"), (date(2025, 8, 22), "NSC")]
)
def test_a_party_is_out_on_the_day_that_it_leaves(day, party):
    assert governing(day - timedelta(1)) - governing(day) == {party}


def test_recorded_votes_use_our_short_names(shared):
    with gzip.open(shared / "corpus" / "Stemming.jsonl.gz") as lines:
        assert {json.loads(line).get("ActorFractie") for line in lines} - {None} <= PARTIES
