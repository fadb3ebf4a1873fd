"""Changes at the source: which quarters they lead to, and that taking them in equals building afresh."""

from datetime import UTC, datetime, timedelta
from functools import partial

import dagster as dg
import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.ingest.affected import affected_quarters
from parliament_assets.orchestration.assembly import build_definitions
from parliament_assets.orchestration.partitions import key_of
from parliament_assets.orchestration.runs.plans import plan_build, plan_refresh, plan_upkeep
from parliament_assets.orchestration.runs.status import warehouse_status
from parliament_assets.sources.odata.changes import read_changes
from parliament_assets.sources.odata.client import connect
from parliament_assets_tests.support.comparing import assert_same_results, seed_fits
from parliament_assets_tests.support.kamer import (
    PARTIES,
    QUARTERS,
    Kamer,
    add_motion,
    contested_votes,
    day_in,
    guid,
    motion_xml,
)
from parliament_assets_tests.support.loading import Q1, load_from
from parliament_assets_tests.support.pipeline import build, carry_out, query, refresh

FIRST, RUNNING = QUARTERS[0], QUARTERS[-1] + 1


def publish(api, write):
    write(kamer := Kamer())
    kamer.publish(api)


def change(api, entity, name, **fields):
    api.upsert(entity, [{"Id": guid(entity, name), **fields}])


def correct_vote(api, motion):
    change(api, "Stemming", (motion, "CDA", 0), Soort="Niet deelgenomen")


def move_decision(api):
    change(api, "Besluit", "0.3", Agendapunt_Id=guid("Agendapunt", str(day_in(QUARTERS[2]))))


def link_dossier(api):
    dossier = guid("Kamerstukdossier", "new")
    api.upsert(
        "Kamerstukdossier", [{"Id": dossier, "Nummer": 1}], [{"Zaak": guid("Zaak", "2.0"), "Kamerstukdossier": dossier}]
    )


def relink(api, stamped, one, other, how="links"):
    """Makes or removes a link, with a stamp on one side only. Each side is an entity and a name."""
    link = {entity: guid(entity, name) for entity, name in (one, other)}
    api.upsert(stamped, [{"Id": link[stamped]}], **{how: [link]})


def renumber_to_a_stored_number(api):
    change(api, "Kamerstukdossier", "e", Nummer=36000)


def publish_twice(kamer):
    for number in range(30):
        name = f"2.{number}"
        add_motion(original := Kamer(), name, day := day_in(QUARTERS[2], number % 5))
        result = original.rows["Besluit"][guid("Besluit", name)]["BesluitSoort"]
        kamer.decision(f"{name} again", day, contested_votes(name), result, case=False)
        kamer.links.append({"Besluit": guid("Besluit", f"{name} again"), "Zaak": guid("Zaak", name)})


def replace_file(api):
    """A new version of a document that has no XML, with no stamp on the document itself."""
    api.upsert(resources={f"Document/{guid('Document', '1.26')}": motion_xml("iets anders te doen")})
    change(api, "DocumentVersie", "1.26", Versienummer=2)


# What happens at the source, and the quarters that must be fetched again, counted from the first.
CHANGES = {
    "new sitting": (lambda api: publish(api, lambda k: add_motion(k, "new", day_in(QUARTERS[3], 8))), [3]),
    "new quarter": (lambda api: publish(api, lambda k: add_motion(k, "newer", RUNNING.first_day)), [4]),
    "corrected vote": (lambda api: correct_vote(api, "0.1"), [0]),
    "added vote": (lambda api: publish(api, lambda k: k.vote("1.1", "VVD", "Tegen", 35, member="VVD-0")), [1]),
    "deleted vote": (lambda api: api.delete("Stemming", [guid("Stemming", ("1.2", "SP", 0))]), [1]),
    "all votes deleted": (lambda api: api.delete("Stemming", [guid("Stemming", ("1.7", p, 0)) for p in PARTIES]), [1]),
    "deleted decision": (lambda api: api.delete("Besluit", [guid("Besluit", "2.2")]), [2]),
    "deleted case": (lambda api: api.delete("Zaak", [guid("Zaak", "2.3")]), [2]),
    "retitled case": (lambda api: change(api, "Zaak", "0.2", Onderwerp="Motie over iets anders"), [0]),
    "new submitter": (lambda api: change(api, "ZaakActor", 1, Zaak_Id=guid("Zaak", "3.1"), Relatie="Indiener"), [3]),
    "moved decision": (move_decision, [0, 2]),
    "moved sitting": (
        lambda api: change(api, "Activiteit", str(day_in(QUARTERS[1], 4)), Datum=f"{day_in(QUARTERS[3], 9)}T12:00:00Z"),
        [1, 3],
    ),
    "late text": (lambda api: publish(api, lambda k: k.document("1.25", motion_xml("laat te komen"))), [1]),
    "new dossier": (link_dossier, [2]),
    "renumbered dossier": (lambda api: change(api, "Kamerstukdossier", "d", Nummer=37000), [0]),
    "dossier renumbered to a stored number": (renumber_to_a_stored_number, [1]),
    "deleted dossier": (lambda api: api.delete("Kamerstukdossier", [guid("Kamerstukdossier", "f")]), [3]),
    "changed seat": (lambda api: publish(api, lambda k: k.seat("SP-0", "SP", end=str(day_in(QUARTERS[1])))), []),
}
LINKS = [  # the two sides, whether the link is made or removed, and its quarter
    (("Zaak", "2.9"), ("Kamerstukdossier", "e"), "links", 2),
    (("Zaak", "3.0"), ("Kamerstukdossier", "f"), "unlinks", 3),
    (("Zaak", "1.10"), ("Document", "1.10"), "unlinks", 1),
    (("Zaak", "2.28"), ("Document", "2.11"), "links", 2),
    (("Zaak", "3.12"), ("Besluit", "3.13"), "links", 3),
    (("Zaak", "0.14"), ("Besluit", "0.14"), "unlinks", 0),
]
CHANGES |= {
    f"{how} {one[0]}-{other[0]}, stamped on {side[0]}": (
        partial(relink, stamped=side[0], one=one, other=other, how=how),
        [index],
    )
    for one, other, how, index in LINKS
    for side in (one, other)
}
IRRELEVANT = {
    "before the first quarter": lambda api: publish(api, lambda k: add_motion(k, "old", day_in(FIRST - 1))),
    "a result without votes": lambda api: publish(api, lambda k: k.decision("held", day_in(FIRST, 9))),
    "a paper added to a dossier": lambda api: change(api, "Kamerstukdossier", "d", HoogsteVolgnummer=99),
    "a sitting in the year 1": lambda api: publish(api, lambda k: add_motion(k, "first", "0001-01-01T00:00:00+01:00")),
    "a stamp in the year 9999": lambda api: api.upsert(
        "Besluit", [{"Id": guid("odd")}], stamp="9999-12-31T23:59:59-01:00"
    ),
    "a person restamped": lambda api: change(api, "Persoon", "SP-0", Functie="Oud Kamerlid"),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_leads_to_its_own_quarters(api, built, name):
    happen, expected = CHANGES[name]
    happen(api)
    plan = plan_refresh(built, reports=False)
    assert plan.options.refetch == [str(FIRST + index) for index in expected]
    assert (plan.first, plan.last) == (FIRST + min(expected, default=0), RUNNING)


@pytest.mark.parametrize("name", IRRELEVANT)
def test_a_change_that_touches_nothing_stored_starts_no_run_and_is_read_once(api, built, name):
    IRRELEVANT[name](api)
    assert plan_refresh(built, reports=False) is None
    api.reset()
    assert plan_refresh(built, reports=False) is None
    assert api.stats()["requests"] <= 16


def test_after_all_changes_a_refresh_equals_a_fresh_build(api, built, fresh):
    changes = [happen for happen, _ in CHANGES.values()]
    for batch in (changes[::2], changes[1::2]):
        for happen in (*batch, *IRRELEVANT.values()):
            happen(api)
        assert refresh(built)
        assert refresh(built) is None
    seed_fits(fresh, built)
    build(fresh, FIRST, RUNNING)
    assert_same_results(built, fresh)
    assert query(built, "select count(*) from motions") == [(120,)]
    assert [finding for finding in warehouse_status(built) if finding.state == "failed"] == []


def test_votes_that_arrive_after_their_result_are_taken_in_and_only_their_text_is_fetched(api, built):
    add_motion(kamer := Kamer(), "late", day_in(QUARTERS[3], 8))
    votes = list(kamer.rows.pop("Stemming").values())
    kamer.publish(api)
    assert refresh(built) is None
    api.upsert("Stemming", votes)
    api.reset()
    assert refresh(built).options.refetch == [str(QUARTERS[3])]
    assert api.stats()["by_target"]["DocumentPublicatie/resource"] == 1
    assert api.stats()["peak_concurrent"] <= 4
    found = """select source, count(*) from motion_texts join similarity_cache using (motion_id)
        where motion_id = ? group by source"""
    assert query(built, found, guid("Besluit", "late")) == [("xml", 10)]


def test_a_quarter_that_is_published_twice_and_a_replaced_file_are_taken_in(api, built):
    publish(api, lambda kamer: kamer.document("1.26", file=motion_xml("iets te doen")))
    publish(api, publish_twice)
    refresh(built)
    replace_file(api)
    refresh(built)
    assert query(built, "select count(*), count_if(body like '%iets anders%') from motion_texts") == [(120, 1)]


def test_a_new_seat_leads_to_the_vote_rows_that_take_their_party_from_it(replay, kamer, tmp_path):
    kamer.decision("m")
    kamer.vote("m", None, "Voor", 1, member="Los")
    with replay(**kamer.served()) as api:
        client = connect(api.v5_url, 0)
        cursor, db = read_changes(client, {}).cursor, load_from(api.v5_url, tmp_path)
        for member, expected in (("Ander", set()), ("Los", {Q1})):
            publish(api, partial(Kamer.seat, member=member, party="CDA"))
            assert affected_quarters(db, client, read_changes(client, cursor).records) == expected


def test_many_decisions_without_votes_cost_few_requests(api, built):
    api.upsert("Besluit", [{"Id": guid("procedural", number)} for number in range(1000)])
    api.reset()
    assert plan_refresh(built, reports=False) is None
    assert api.stats()["by_target"]["Besluit"] == 7, "a probe, five pages of changes, and one look-up"


def stamp(**offset):
    return f"{datetime.now(UTC) + timedelta(**offset):%Y-%m-%dT%H:%M:%SZ}"


def test_upkeep_takes_in_a_change_that_shows_up_long_after_its_stamp_and_only_once(api, built):
    def absent(motion, party, **offset):
        api.upsert(
            "Stemming",
            [{"Id": guid("Stemming", (motion, party, 0)), "Soort": "Niet deelgenomen"}],
            stamp=stamp(**offset),
        )

    recent = [str(QUARTERS[3]), str(RUNNING)]
    assert plan_upkeep(built).options.refetch == recent
    absent("2.1", "CDA", days=-3)
    absent("0.1", "CDA")
    refresh(built)
    assert plan_upkeep(built).options.refetch == recent
    absent("0.1", "SP", minutes=-15)
    absent("1.1", "SP", days=-20)
    assert refresh(built) is None
    carry_out(built, plan := plan_upkeep(built))
    assert plan.options.refetch == [str(FIRST), str(FIRST + 1), *recent]
    assert query(built, "select count(*) from party_votes where vote = 'afwezig'") == [(4,)]
    assert plan_upkeep(built).options.refetch == recent


def test_a_change_that_shows_late_or_follows_a_future_stamp_is_seen(api, built):
    api.upsert("Stemming", [{"Id": guid("elsewhere")}], stamp=stamp(days=400))
    assert plan_refresh(built, reports=False) is None
    api.upsert("Stemming", [{"Id": guid("Stemming", ("2.1", "CDA", 0))}], stamp=stamp(minutes=-5))
    assert plan_refresh(built, reports=False).options.refetch == [str(QUARTERS[2])]


def test_a_change_is_asked_for_again_until_a_run_has_succeeded(api, built):
    correct_vote(api, "0.1")
    before = built.warehouse.read_bytes()
    plan = plan_refresh(built, reports=False)
    api.fault("/FractieZetelPersoon", count=-1)
    with pytest.raises(ParliamentError, match="FractieZetelPersoon answered 500"):
        carry_out(built, plan)
    assert built.warehouse.read_bytes() == before
    api.reset()
    api.fault("/Besluit", query="Activiteit/Datum ge", status=400, count=-1)  # the failed run has downloaded it
    assert refresh(built).options.refetch == []
    assert query(built, "select count(*) from party_votes where vote = 'afwezig'") == [(1,)]


def test_a_download_that_has_changed_since_its_run_failed_is_not_used(api, fresh):
    correct_vote(api, "3.1")
    api.fault("/FractieZetelPersoon", query="$expand", count=-1)
    with pytest.raises(ParliamentError):
        build(fresh, FIRST, FIRST + 2)
    api.reset()
    correct_vote(api, "0.1")
    late = {"Id": guid("Stemming", ("1.1", "CDA", 0)), "Soort": "Niet deelgenomen"}
    api.upsert("Stemming", [late], stamp=stamp(days=-3))
    assert plan_build(fresh, FIRST, FIRST + 2).options.fetch_texts == "none", "the votes still come first"
    plan = plan_upkeep(fresh)
    carry_out(fresh, plan)
    assert str(FIRST + 2) not in plan.options.refetch
    assert query(fresh, "select count(*) from party_votes where vote = 'afwezig'") == [(3,)]
    assert list(fresh.cache_dir.glob("downloads/*.parquet")) == []


def test_a_build_that_was_stopped_before_its_site_does_not_fetch_everything_again(built):
    def fetched(first=FIRST):
        return plan_build(built, first, RUNNING, reports=True).options.refetch

    assert fetched() == []
    assert fetched(RUNNING) == [str(RUNNING)]
    for file in (built.site_dir / "index.html", built.export_dir / "motions.parquet"):
        file.parent.mkdir()
        file.touch()
    assert len(fetched()) == 5


def test_an_old_quarter_that_is_rebuilt_by_hand_is_followed_up(api, built, fresh):
    # Under their old stamps, so that only the rebuilt quarter shows that something has changed.
    votes = [{"Id": guid("Stemming", (f"0.{number}", "CDA", 0)), "Soort": "Voor"} for number in range(30)]
    api.upsert("Stemming", votes, stamp="2019-01-01T00:00:00Z")
    job = build_definitions(built, "tables").resolve_job_def("tables")
    selection = [dg.AssetKey(name) for name in ("motions", "vote_rows", "party_votes", "windows", "window_svd")]
    selection.append(dg.AssetKey("warehouse"))
    assert job.execute_in_process(partition_key=key_of(FIRST), asset_selection=selection).success
    [chain] = [finding for finding in warehouse_status(built) if finding.item == "chain_unbroken_and_current"]
    assert chain.state == "failed"
    assert f"{FIRST} is stale" in chain.detail
    assert refresh(built).options.refetch == []
    build(fresh, FIRST, RUNNING)
    assert_same_results(built, fresh)


def test_earlier_quarters_built_later_realign_what_follows(built, fresh):
    seed_fits(fresh, built)
    build(fresh, QUARTERS[2], QUARTERS[3])
    with pytest.raises(
        ParliamentError, match=f"never built: {QUARTERS[1]}. Run `parliament build --from {QUARTERS[1]}"
    ):
        plan_build(fresh, FIRST, FIRST)
    assert plan_upkeep(fresh).options.refetch == [str(QUARTERS[3]), str(RUNNING)]
    build(fresh, FIRST, QUARTERS[1])
    refresh(fresh)
    assert_same_results(fresh, built)


def test_the_chain_refuses_a_gap_that_was_made_by_hand(built):
    job = build_definitions(built, "tables").resolve_job_def("tables")
    names = ("motions", "vote_rows", "party_votes", "mp_votes", "windows", "window_svd")
    assert job.execute_in_process(
        partition_key=key_of(FIRST - 2), asset_selection=list(map(dg.AssetKey, names))
    ).success
    chain = [dg.AssetKey("svd_vectors"), dg.AssetKey("window_alignments")]
    with pytest.raises(dg.Failure, match=f"never built: {FIRST - 1}"):
        job.execute_in_process(partition_key=key_of(RUNNING), asset_selection=chain)
    assert plan_refresh(built, reports=False).options.refetch == [str(FIRST - 1)]


def test_upkeep_retries_a_text_that_appeared_without_a_change(api, built):
    publish(api, lambda kamer: kamer.document("0.25", xml=""))
    refresh(built)
    api.upsert(resources={f"DocumentPublicatie/{guid('DocumentPublicatie', '0.25')}": motion_xml("er toch te zijn")})
    assert refresh(built) is None
    carry_out(built, plan_upkeep(built))
    assert query(built, "select source from motion_texts where motion_id = ?", guid("Besluit", "0.25")) == [("xml",)]
