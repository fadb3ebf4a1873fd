"""Reads one quarter from a server into an in-memory warehouse, without a run."""

from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.ingest.members import build_mp_metadata, seat_periods
from parliament_assets.ingest.motion_texts import build_motion_texts
from parliament_assets.ingest.motions import fetch_motions
from parliament_assets.ingest.text_cache import open_text_cache
from parliament_assets.ingest.text_downloads import download_texts, due_texts
from parliament_assets.quarters import Quarter
from parliament_assets.sources.odata.client import connect
from parliament_assets.sources.odata.source import ODataSource
from parliament_assets_tests.support.warehouse import run_model, store, warehouse

Q1 = Quarter(2024, 1)
TWO_PARTIES = [("VVD", "Voor", 80), ("SP", "Tegen", 70)]


def load_from(url, cache_dir, quarter=Q1, retry="all"):
    db, source, chamber = warehouse(), ODataSource(connect(url, 0)), tweede_kamer()
    store(db, {"motions": fetch_motions(source, chamber, quarter)}, [quarter])
    run_model(db, "vote_rows", [quarter])
    store(db, {"mp_metadata": build_mp_metadata(db, seat_periods(source.seats(), chamber))})
    for model in ("party_votes", "mp_votes", "motion_controversy", "motion_submitters"):
        run_model(db, model, [quarter])
    with open_text_cache(cache_dir) as cache:
        download_texts(source, cache, due_texts(db, cache, [quarter], retry))
        store(db, {"motion_texts": build_motion_texts(db, cache, [quarter])}, [quarter])
    return db
