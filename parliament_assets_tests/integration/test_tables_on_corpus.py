"""Figures from real records, against a count from the corpus's own files that shares no code with the package."""

import csv
import gzip
import json
from collections import Counter, defaultdict

import pyarrow as pa
import pytest

from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.ingest.motions import fetch_motions
from parliament_assets.quarters import Quarter
from parliament_assets.queries.agreement import agreement, party_disagreements
from parliament_assets.queries.controversy import controversy
from parliament_assets.sources.odata.client import connect
from parliament_assets.sources.odata.source import ODataSource
from parliament_assets_tests.support.warehouse import run_model, store, warehouse

QUARTERS = Quarter(2024, 1).through(Quarter(2025, 4))


@pytest.fixture(scope="module")
def db(shared, replay):
    with replay(shared / "corpus") as api:
        source = ODataSource(connect(api.v4_url, 0.01))
        motions = pa.concat_tables(fetch_motions(source, tweede_kamer(), quarter) for quarter in QUARTERS)
    db = warehouse()
    store(db, {"motions": motions}, QUARTERS)
    for name in ("vote_rows", "party_votes", "party_names", "party_agreement", "motion_controversy"):
        run_model(db, name, QUARTERS)
    return db


def records(shared, entity):
    with gzip.open(shared / "corpus" / f"{entity}.jsonl.gz", "rt", encoding="utf-8") as lines:
        yield from (record for record in map(json.loads, lines) if not record.get("Verwijderd"))


def decisions_of(shared, year):
    sittings = {row["Id"] for row in records(shared, "Activiteit") if row.get("Datum", "").startswith(year)}
    items = {row["Id"] for row in records(shared, "Agendapunt") if row.get("Activiteit_Id") in sittings}
    return {row["Id"] for row in records(shared, "Besluit") if row.get("Agendapunt_Id") in items}


def test_how_often_pvv_and_bbb_voted_alike_in_2024(db, shared):
    decisions, leaning = decisions_of(shared, "2024"), defaultdict(Counter)
    for vote in records(shared, "Stemming"):
        if vote.get("Besluit_Id") in decisions:
            # A party's own row outweighs its members; without one, their majority decides.
            weight = 1 if vote.get("Persoon_Id") else 1000
            leaning[vote["Besluit_Id"]][vote["ActorFractie"]] += weight * {"Voor": 1, "Tegen": -1}.get(vote["Soort"], 0)
    products = {decision: parties["PVV"] * parties["BBB"] for decision, parties in leaning.items()}
    alike, unlike = ({decision for decision, product in products.items() if product * sign > 0} for sign in (1, -1))

    [found] = agreement(db, "PVV", "BBB", window="2024")
    assert (found.count_alike, found.count_votes) == (len(alike), len(alike | unlike)) == (2344, 3050)
    assert {vote.motion_id for vote in party_disagreements(db, "PVV", "BBB", window="2024")} == unlike
    stored = """
        select sum(count_alike), sum(count_votes) from party_agreement
        where (party, other_party) = ('BBB', 'PVV') and window_id like '2024-%'"""
    assert db.sql(stored).fetchall() == [(2344, 3050)]


def test_the_closest_votes_of_2025(db, shared):
    decisions = decisions_of(shared, "2025")
    with gzip.open(shared / "corpus" / "tallies.csv.gz", "rt", encoding="utf-8") as lines:
        tallies = [row for row in csv.DictReader(lines) if row["besluit_id"] in decisions]
    margins = {row["besluit_id"]: abs(int(row["seats_for"]) - int(row["seats_against"])) for row in tallies}
    votes = controversy(db, window="2025")
    assert {vote.motion_id for vote in votes} == set(margins)
    # Where the Kamer declared another count than the rows add up to, that count ranks the vote.
    closest = [vote.motion_id for vote in votes if not vote.differs_from_declared]
    assert len(closest) > 0.99 * len(votes)
    for margin in (0, 1):
        expected = {decision for decision in closest if margins[decision] <= margin}
        assert set(closest[: len(expected)]) == expected
