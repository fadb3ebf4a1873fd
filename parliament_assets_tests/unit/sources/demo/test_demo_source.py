from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from lxml import etree

from parliament_assets.compass.geometry.scaling import scale
from parliament_assets.errors import ParliamentError
from parliament_assets.quarters import Quarter, dutch_date
from parliament_assets.sources.demo.source import DemoSource
from parliament_assets.sources.odata.client import Client
from parliament_assets.sources.odata.shapes import DECISION, DOCUMENT, SEAT
from parliament_assets.sources.odata.source import ODataSource
from parliament_assets.sources.odata.transport import Transport
from parliament_assets.sources.protocol import MissingFile
from parliament_assets_tests.support.flat_records import flatten


@pytest.fixture(scope="module")
def source():
    return DemoSource()


@pytest.fixture(scope="module")
def decisions(source):
    return all_decisions(source)


def all_decisions(source):
    return [decision for quarter in source.quarters for decision in source.decisions(quarter)]


def day_of(decision):
    return dutch_date(decision["Agendapunt"]["Activiteit"]["Datum"])


def fields_in(record, path=()):
    """The path to each field of a record and of those nested in it."""
    found = set()
    for name, value in record.items():
        nested = value if isinstance(value, list) else [value] if isinstance(value, dict) else []
        found = found.union({(*path, name)}, *(fields_in(related, (*path, name)) for related in nested))
    return found


def fields_of(shape, path=()):
    related = shape.one | shape.many
    own = {(*path, name) for name in (*shape.names["v4"], *related)}
    return own.union(*(fields_of(nested, (*path, name)) for name, nested in related.items()))


def case_ids(decisions):
    return [decision["Zaak"][0]["Id"] for decision in decisions]


@pytest.mark.parametrize(("motions", "quarters"), [(100, 1), (100, 2), (100, 70), (1001, 12)])
def test_exactly_as_many_decisions_as_asked_each_in_its_quarter(motions, quarters):
    source = DemoSource(motions, quarters=quarters)
    assert len(source.quarters) == quarters
    assert len({decision["Id"] for decision in all_decisions(source)}) == motions
    assert all(Quarter.of(day_of(d)) == quarter for quarter in source.quarters for d in source.decisions(quarter))
    assert source.decisions(source.quarters[0] - 1) == []


@pytest.mark.parametrize("size", [{"motions": 99}, {"motions": 280_001}, {"quarters": 71}, {"seed": -1}])
def test_refuses_what_it_cannot_generate(size):
    with pytest.raises(ParliamentError, match="The demo"):
        DemoSource(**size)


def test_the_seed_alone_decides_in_any_order_and_thread(decisions):
    again = DemoSource()
    with ThreadPoolExecutor(4) as pool:
        backwards = list(pool.map(again.decisions, reversed(again.quarters)))
    assert [decision for quarter in reversed(backwards) for decision in quarter] == decisions
    assert not {d["Id"] for d in all_decisions(DemoSource(seed=1))} & {d["Id"] for d in decisions}


def test_records_have_exactly_the_shapes_of_the_api(source, decisions):
    documents = [document for found in source.documents(case_ids(decisions)).values() for document in found]
    for shape, records in ((DECISION, decisions), (DOCUMENT, documents), (SEAT, source.seats())):
        assert set().union(*map(fields_in, records)) == fields_of(shape)
        for record in records:
            shape.read(record, "v4")  # raises if this one lacks a field
    assert 0.85 < len(documents) / len(decisions) < 0.95


def test_every_vote_counts_150_seated_members_and_gives_its_outcome(source, decisions):
    seats = [
        (s["Persoon_Id"], dutch_date(s["Van"]), s["TotEnMet"] and dutch_date(s["TotEnMet"])) for s in source.seats()
    ]
    for decision in decisions:
        members = [vote for vote in decision["Stemming"] if vote["Persoon_Id"]]
        tally = Counter(vote["Soort"] for vote in members)
        for vote in (vote for vote in decision["Stemming"] if not vote["Persoon_Id"]):
            dissenters = sum(member["ActorFractie"] == vote["ActorFractie"] for member in members)
            tally[vote["Soort"]] += vote["FractieGrootte"] - dissenters
        assert tally.total() == 150
        outcome = ("gestaakt", "aangenomen", "verworpen")[np.sign(tally["Voor"] - tally["Tegen"])]
        assert decision["BesluitSoort"] == f"Stemmen - {outcome}"
        day = day_of(decision)
        seated = [person for person, first, last in seats if first <= day <= (last or day)]
        assert len(seated) == 150
        assert {member["Persoon_Id"] for member in members} <= set(seated)


def test_it_has_every_kind_of_vote(decisions):
    assert {sum(bool(vote["Persoon_Id"]) for vote in d["Stemming"]) for d in decisions} == {0, 1, 150}
    assert {d["Zaak"][0]["Soort"] for d in decisions} == {"Motie", "Amendement", "Wetgeving"}
    splits = {frozenset(vote["Soort"] for vote in d["Stemming"]) for d in decisions}
    assert splits >= {frozenset({"Voor"}), frozenset({"Voor", "Tegen", "Niet deelgenomen"})}
    assert len({d["Zaak"][0]["Onderwerp"].split(" over ")[-1] for d in decisions}) > 0.95 * len(decisions)


def test_a_file_follows_from_its_id_and_an_amended_one_extends_its_original(decisions):
    cases = {case["Volgnummer"]: case for decision in decisions for case in decision["Zaak"]}
    amended = next(case for case in cases.values() if "t.v.v." in case["Onderwerp"])
    original = cases[int(amended["Onderwerp"].rpartition("-")[2].rstrip(")"))]

    def paragraphs(case):
        [document] = DemoSource().documents([case["Id"]])[case["Id"]]
        [publication] = document["HuidigeDocumentVersie"]["DocumentPublicatie"]
        return etree.fromstring(DemoSource().file("DocumentPublicatie", publication["Id"])).xpath("//tekst/al/text()")

    before, after = paragraphs(original), paragraphs(amended)
    assert (before[0], before[-1]) == ("De Kamer,", "en gaat over tot de orde van de dag.")
    assert after[:-2] == before[:-2]
    assert after[-2].startswith(f"{before[-2]} ")
    with pytest.raises(MissingFile):
        DemoSource().file("Document", amended["Id"])


def test_the_votes_hold_the_planted_positions(source):
    for quarter in source.quarters[::5]:
        parties, votes, _ = source.truth.further_votes(quarter, 5_000)
        found = scale(votes.astype(float))
        planted = np.array([source.truth.positions(quarter)[party] for party in parties])
        design = np.column_stack([found.x, found.y, np.ones(len(parties))])
        assert np.abs(design @ np.linalg.lstsq(design, planted)[0] - planted).max() < 0.15
        assert found.explained_variance[0] > 1.8 * found.explained_variance[1]


@pytest.mark.parametrize("version", ["v4", "v5"])
def test_flattened_and_served_it_gives_the_same_records(replay, version):
    def in_order(value):
        if isinstance(value, list):
            return sorted(map(in_order, value), key=lambda record: record["Id"])
        return {key: in_order(item) for key, item in value.items()} if isinstance(value, dict) else value

    source = DemoSource(150, quarters=3)
    rows, links, resources = flatten(source)
    with replay(rows=rows, links=links, resources=resources) as api:
        served = ODataSource(Client(Transport(getattr(api, f"{version}_url"), 0.01), version))
        for quarter in source.quarters:
            assert in_order(served.decisions(quarter)) == in_order(source.decisions(quarter))
        assert in_order(served.seats()) == in_order(source.seats())
        cases = case_ids(all_decisions(source))
        assert served.documents(cases) == source.documents(cases)
        entity, record_id = next(iter(resources)).split("/")
        assert served.file(entity, record_id) == source.file(entity, record_id)
