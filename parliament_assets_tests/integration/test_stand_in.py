"""Holds our stand-in for the API to the answers of the strict server that comes with the recorded corpus."""

from itertools import permutations
from urllib.error import HTTPError
from urllib.request import urlopen

import orjson

from parliament_assets.settings import Settings
from parliament_assets_tests.support.kamer import QUARTERS, Kamer, add_motion, day_in, guid, small_chamber
from parliament_assets_tests.support.pipeline import build, refresh
from parliament_assets_tests.support.stand_in.server import ROOTS, StandIn

STAMP = "2021-01-01T00:00:00.7654321Z"


def answer(url):
    """All pages, without what differs by server: links, the order of rows, and the wording of errors."""
    try:
        with urlopen(url) as response:
            body = response.read()
    except HTTPError as error:
        with error:
            return error.code
    if url.endswith("/resource"):
        return body
    page = orjson.loads(body)
    if "$top=1" in url:  # any of the rows that tie
        return page.get("@odata.count"), len(page["value"])
    rest = answer(page["@odata.nextLink"])[1] if "@odata.nextLink" in page else []
    return page.get("@odata.count"), in_order(page["value"] + rest)


def in_order(value):
    if isinstance(value, list):
        return sorted(map(in_order, value), key=lambda record: record["Id"])
    return {name: in_order(part) for name, part in value.items()} if isinstance(value, dict) else value


def change(api):
    add_motion(kamer := Kamer(), "new", day_in(QUARTERS[3], 8))
    kamer.add("Kamerstukdossier", "new", Nummer=1)
    for entity, rows in kamer.served()["rows"].items():
        api.upsert(entity, rows, stamp=STAMP)
    api.upsert(links=kamer.links, resources=kamer.resources)
    api.delete("Besluit", [guid("Besluit", "3.2")])
    api.delete("Zaak", [guid("Zaak", "3.3")])


def test_both_servers_answer_a_build_and_a_refresh_alike(api, strict_replay, tmp_path, monkeypatch):
    def recording(self, target, posted):
        asked.add(target)
        return respond(self, target, posted)

    asked, respond = set(), StandIn.respond
    monkeypatch.setattr(StandIn, "respond", recording)
    settings = Settings(data_dir=tmp_path, api_url=api.v5_url)
    build(settings, QUARTERS[3], QUARTERS[3])
    with strict_replay(**small_chamber().served()) as strict:
        for server in (api, strict):
            change(server)
        assert refresh(settings.model_copy(update={"api_url": api.v4_url}))
        for server in (api, strict):  # a deletion is stamped by each server's own clock
            for entity, name in (("Besluit", "3.2"), ("Zaak", "3.3")):
                server.upsert(entity, [{"Id": guid(entity, name), "Verwijderd": True}], stamp=STAMP)
        targets = sorted(target for target in asked if "$skiptoken" not in target)
        assert len(targets) > 50
        # Asked of the other version too, a query with a renamed field must be refused by both.
        for target in {target.replace(*roots) for target in targets for roots in permutations(ROOTS)}:
            assert answer(api.url + target) == answer(strict.url + target), target


def test_hidden_sittings_come_out_as_changes(replay):
    with replay(**small_chamber().served(), until=day_in(QUARTERS[3], 4)) as api:
        assert len(answer(f"{api.v5_url}/Besluit")[1]) == 114
        api.release()
        assert len(answer(f"{api.v5_url}/Stemming?$filter=ApiGewijzigdOp%20gt%20{STAMP}")[1]) == 6 * 6
