"""The client under faults of the API: it recovers from those that pass, and names those that last."""

import pytest

from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.errors import ParliamentError
from parliament_assets.ingest.motions import fetch_motions
from parliament_assets.ingest.probes import probe_api
from parliament_assets.settings import Settings
from parliament_assets.sources.odata import client as odata_client
from parliament_assets.sources.odata import patience
from parliament_assets.sources.odata.client import connect
from parliament_assets.sources.odata.optional import OPTIONAL
from parliament_assets.sources.odata.patience import ATTEMPTS, FEW_ATTEMPTS, PAUSES
from parliament_assets.sources.odata.source import ODataSource
from parliament_assets_tests.support.commands import NOWHERE
from parliament_assets_tests.support.kamer import QUARTERS, small_chamber

FAULTS = [
    ({"status": 429, "retry_after": 0}, "answered 429"),
    ({"status": 500}, "answered 500: An error has occurred"),
    ({"status": 503}, "answered 503"),
    ({"kind": "drop"}, "Cannot reach the API"),
    ({"kind": "truncated"}, "Cannot reach the API"),
    ({"kind": "cut_json"}, "broken JSON"),
    ({"kind": "html"}, "HTML instead of records"),
    ({"kind": "error_in_200"}, "no list of records"),
]


def fetch(url):
    return fetch_motions(ODataSource(connect(url, 0)), tweede_kamer(), QUARTERS[0])


@pytest.mark.parametrize("fault", [fault for fault, _ in FAULTS], ids=str)
def test_a_passing_fault_changes_nothing(api, fault):
    expected = fetch(api.v4_url)
    api.fault("/Besluit", count=50, **fault)
    assert fetch(api.v4_url) == expected


@pytest.mark.parametrize(("fault", "message"), FAULTS, ids=str)
def test_a_lasting_fault_is_named_when_patience_ends(api, fault, message):
    api.fault("/Besluit", count=-1, **fault)
    with pytest.raises(ParliamentError, match=f"{message}.*it resumes"):
        fetch(api.v4_url)
    assert ATTEMPTS <= api.stats()["by_target"]["Besluit"] <= ATTEMPTS + 6


def test_a_refused_query_is_not_repeated(api):
    api.fault("/Besluit", query="Datum ge", status=400, count=-1)
    with pytest.raises(ParliamentError, match="answered 400"):
        fetch(api.v4_url)
    assert api.stats()["by_status"]["400"] == 2, "and one to tell the version"


@pytest.fixture
def pauses(monkeypatch):
    """The pauses between attempts, which are noted instead of slept."""
    monkeypatch.setattr(patience, "pause", (noted := []).append)
    return noted


def test_by_default_an_outage_is_waited_out_for_five_minutes_and_visibly(api, pauses, caplog):
    source = ODataSource(connect(api.v5_url, Settings.model_fields["retry_seconds"].default))
    api.fault(status=503, count=len(PAUSES))
    assert len(source.seats()) == 12
    assert 280 < sum(pause for pause in pauses if pause > 0) <= 300
    assert "answered 503: An error has occurred. Waiting for it, up to 5 min more." in caplog.text


def test_a_host_that_was_never_reached_is_not_waited_for(pauses):
    with pytest.raises(ParliamentError, match="Cannot reach the API"):
        connect(NOWHERE, 1)
    assert len([pause for pause in pauses if pause > 0]) == FEW_ATTEMPTS - 1


def test_retry_after_holds_back_all_requests_unless_it_is_endless(api, pauses):
    api.fault("/Besluit", status=429, retry_after=70)
    assert fetch(api.v4_url).num_rows == 30
    assert len([pause for pause in pauses if 10 < pause <= 70]) == 2, "the same query, and the next"
    api.fault("/Besluit", status=429, retry_after=86400)
    with pytest.raises(ParliamentError, match=r"429.*asks to wait 24.0 hours"):
        fetch(api.v4_url)


@pytest.mark.parametrize("status", [400, 500])
def test_a_quarters_documents_are_one_query_or_else_asked_for_by_case(api, status):
    expected = fetch(api.v5_url)
    assert api.stats()["by_target"] == {"Stemming": 1, "Besluit": 2}
    api.fault("/Besluit", query="DocumentPublicatie", status=status, count=-1)
    assert fetch(api.v5_url) == expected


@pytest.mark.parametrize("version", ["v4", "v5"])
def test_a_missing_optional_field_costs_only_its_column(replay, caplog, version):
    kamer = small_chamber()
    for case in kamer.rows["Zaak"].values():
        case |= {"Kabinetsappreciatie": "Ontraden", "Volgnummer": 7}
    with replay(**kamer.served()) as whole, replay(**kamer.served(), lacking=["Zaak.Kabinetsappreciatie"]) as api:
        expected, found = fetch(whole.v4_url), fetch(getattr(api, f"{version}_url"))
    assert [name for name in found.column_names if found[name] != expected[name]] == ["cabinet_advice"]
    assert caplog.text.count("no field Zaak.Kabinetsappreciatie") == 1


def test_without_any_optional_field_the_votes_are_the_same_but_another_field_is_missed(api, replay):
    votes = ["motion_id", "date", "outcome", "seats_for", "seats_against", "files"]
    optional = [f"{entity}.{name}" for entity, names in OPTIONAL.items() for name in names]
    with replay(**small_chamber().served(), lacking=optional) as sparse:
        found, expected = (fetch(source.v5_url).select(votes).sort_by("motion_id") for source in (sparse, api))
        assert found == expected
        assert len(ODataSource(connect(sparse.v5_url, 0)).seats()) == 12
    with (
        replay(**small_chamber().served(), lacking=["Stemming.FractieGrootte"]) as broken,
        pytest.raises(ParliamentError, match="FractieGrootte"),
    ):
        fetch(broken.v5_url)


def test_a_query_that_keeps_ending_in_500_shrinks_until_it_passes(api):
    expected = fetch(api.v4_url)
    # Every query by date that expands the votes is too heavy, even for one day.
    api.fault("/Besluit", query=":00&$select=Id,Verwijderd,BesluitSoort", count=-1)
    api.reset(faults=False)
    assert fetch(api.v4_url) == expected
    assert api.stats()["by_status"]["500"] > 90


@pytest.fixture
def default_api(api, monkeypatch):
    """The stand-in takes the place of the Kamer's own URLs."""
    monkeypatch.setattr(odata_client, "V5_URL", api.v5_url)
    monkeypatch.setattr(odata_client, "V4_URL", api.v4_url)
    return api


@pytest.mark.parametrize(
    ("fault", "version"),
    [
        ({"count": 0}, "v5"),
        ({"match": "/v5/", "status": 404}, "v4"),
        ({"match": "/v5/", "kind": "html"}, "v4"),
        ({"match": "/v5/", "query": "Datum ge", "status": 400}, "v4"),
        ({"match": "/v5/", "query": "DocumentPublicatie", "status": 400}, "v4"),
        ({"status": 503, "count": 30}, "v5"),
    ],
    ids=str,
)
def test_without_a_url_v5_is_used_unless_only_v4_answers(default_api, fault, version):
    expected = fetch(default_api.v4_url)
    default_api.fault(**{"count": -1} | fault)
    client = connect(None, 0)
    assert fetch_motions(ODataSource(client), tweede_kamer(), QUARTERS[0]) == expected
    assert client.version == version


def test_a_url_that_is_given_is_never_left(default_api):
    default_api.fault("/v5/", query="Datum ge", status=400, count=-1)
    with pytest.raises(ParliamentError, match="v5/Besluit answered 400"):
        fetch(default_api.v5_url)


@pytest.mark.parametrize(
    ("fault", "failed"),
    [
        ({"count": 0}, []),
        ({"query": "Datum ge"}, ["a day's votes"]),
        ({"match": "/Persoon"}, ["changes to Persoon"]),
        ({"match": "/Fractie", "query": "$expand"}, ["seats"]),
        ({"match": "/Zaak", "query": "Id eq"}, ["documents by case"]),
        ({"match": "/Besluit", "query": "Activiteit/ApiGewijzigdOp"}, ["changes to Activiteit"]),
        ({"match": "/resource", "status": 403}, ["file of a DocumentPublicatie", "file of a Document"]),
        ({"match": "/resource", "kind": "html"}, ["file of a DocumentPublicatie", "file of a Document"]),
        ({"query": "false&$select=Id,Verwijderd&$skiptoken"}, ["a second page"]),
    ],
    ids=str,
)
def test_the_probes_name_what_is_refused(api, fault, failed):
    api.fault(**{"status": 400, "count": -1} | fault)
    verdict, *probes = probe_api(api.v5_url, 0)
    assert verdict.state == ("failed" if failed else "ok")
    assert [probe.item for probe in probes if probe.state == "failed"] == [f"api: {item}" for item in failed]
    assert all(api.v5_url in probe.detail for probe in probes if probe.state == "failed")
