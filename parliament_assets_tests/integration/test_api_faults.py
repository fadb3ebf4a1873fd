"""The client under faults of the API: it recovers from those that pass, and names those that last."""

import time

import pytest

from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.errors import ParliamentError
from parliament_assets.ingest.motions import fetch_motions
from parliament_assets.sources.odata import client as odata_client
from parliament_assets.sources.odata.client import connect
from parliament_assets.sources.odata.source import ODataSource
from parliament_assets.sources.odata.transport import ATTEMPTS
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
    api.fault("/Besluit", count=3, **fault)
    assert fetch(api.v4_url) == expected


@pytest.mark.parametrize(("fault", "message"), FAULTS, ids=str)
def test_a_lasting_fault_is_named_after_a_few_tries(api, fault, message):
    api.fault("/Besluit", count=-1, **fault)
    with pytest.raises(ParliamentError, match=message):
        fetch(api.v4_url)
    assert ATTEMPTS <= api.stats()["by_target"]["Besluit"] <= ATTEMPTS + 6


def test_a_refused_query_is_not_repeated(api):
    api.fault("/Besluit", status=400, count=-1)
    with pytest.raises(ParliamentError, match="answered 400"):
        fetch(api.v4_url)
    assert api.stats()["by_target"]["Besluit"] == 1


def test_retry_after_is_waited_for_unless_it_is_endless(api, monkeypatch):
    monkeypatch.setattr(time, "sleep", (pauses := []).append)
    api.fault("/Besluit", status=429, retry_after=7)
    assert fetch(api.v4_url).num_rows == 30
    api.fault("/Besluit", status=429, retry_after=86400)
    with pytest.raises(ParliamentError, match="429"):
        fetch(api.v4_url)
    assert [pause for pause in pauses if pause] == [7]


def test_a_query_that_keeps_ending_in_500_shrinks_until_it_passes(api):
    expected = fetch(api.v4_url)
    # Every query by date that expands the votes is too heavy, even for one day.
    api.fault("/Besluit", query=":00&$select=Id,Verwijderd,BesluitSoort", count=-1)
    api.reset(faults=False)
    assert fetch(api.v4_url) == expected
    assert api.stats()["by_status"]["500"] > 90


@pytest.mark.parametrize(("only", "fault", "version"), [(None, None, "v5"), ("v4", None, "v4"), (None, "html", "v4")])
def test_without_a_url_v5_is_tried_before_v4(replay, monkeypatch, only, fault, version):
    with replay(**small_chamber().served(), only=only) as api:
        monkeypatch.setattr(odata_client, "V5_URL", api.v5_url)
        monkeypatch.setattr(odata_client, "V4_URL", api.v4_url)
        if fault:
            api.fault("/v5/", kind=fault, count=-1)
        assert connect(None, 0).version == version
        assert fetch(None).num_rows == 30
