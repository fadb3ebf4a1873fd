"""A setting holds until the user changes it, and the key goes only where this user sent it."""

import shutil

import pytest
from pydantic import SecretStr

from parliament_assets.errors import ParliamentError
from parliament_assets.orchestration.runs.plans import plan_refresh
from parliament_assets.settings import REMEMBERED, Settings
from parliament_assets.similarity.embedding.hosted import _api_key, check_endpoint
from parliament_assets.warehouse.tables import TABLES
from parliament_assets_tests.support.kamer import QUARTERS
from parliament_assets_tests.support.pipeline import build, query, refresh

THEIRS = "https://embedder.invalid/v1"


def info(settings):
    return dict(query(settings, "from warehouse_info"))


def stored(settings):
    return {name: value for name, value in settings.to_remember().items() if value}


def test_every_setting_that_a_table_depends_on_is_remembered():
    assert {name for table in TABLES.values() for name in table.settings} <= {*REMEMBERED, "embedding_model"}
    chosen = Settings(
        **dict.fromkeys(("dimensions", "min_contested_votes", "min_seats", "min_party_votes"), 7),
        **{"vote_weight": 0.5, "embedder": "openai", "embedding_url": THEIRS, "embedding_model": "theirs"},
    )
    assert Settings().remembering(stored(chosen)).model_dump() == chosen.model_dump()
    local = Settings(embedder="local").remembering(stored(chosen))
    assert "embedding_model" not in stored(local)
    assert Settings(embedder="openai").remembering(stored(local)).model_dump() == chosen.model_dump()


@pytest.mark.parametrize(
    ("url", "kept"),
    [
        ("https://embedder.invalid/run/@models/v1", "https://embedder.invalid/run/@models/v1"),
        ("https://embedder.invalid?user=kim@elsewhere.invalid", "https://embedder.invalid"),
        ("https://kim:hun@ter2@embedder.invalid/@v1?key=hunter2", "https://embedder.invalid/@v1"),
        ("https://kim:hun/ter2@embedder.invalid/v1", THEIRS),
        ("kim:hunter2@embedder.invalid/v1", "embedder.invalid/v1"),
    ],
)
def test_a_stored_url_keeps_its_host_and_loses_its_password(url, kept):
    assert stored(Settings(embedder="openai", embedding_url=url))["embedding_url"] == kept


def test_a_plain_refresh_keeps_the_vote_weight_and_a_local_build_names_no_hosted_model(built):
    refresh(built.model_copy(update={"vote_weight": 0.5}))
    assert refresh(built) is None
    assert query(built, "select distinct vote_weight from fused_embeddings") == [(0.5,)]
    assert "qwen" not in str(info(built))


def test_an_embedder_holds_after_a_failed_first_build_and_a_new_url_replaces_the_old(api, fresh):
    with_password = api.embeddings_url.replace("//", "//kim:hunter2@")
    api.fault("/Besluit", status=400, count=-1)
    with pytest.raises(ParliamentError):
        build(fresh.model_copy(update={"embedder": "openai", "embedding_url": with_password}), *[QUARTERS[-1] + 1] * 2)
    api.reset()
    build(fresh, *[QUARTERS[-1] + 1] * 2)
    assert (info(fresh)["embedder"], info(fresh)["embedding_url"]) == ("openai", api.embeddings_url)
    assert not [file for file in fresh.data_dir.rglob("*") if file.is_file() and b"hunter2" in file.read_bytes()]

    refresh(fresh.model_copy(update={"embedding_url": "http://127.0.0.1:9/v1"}))
    assert info(fresh)["embedding_url"] == "http://127.0.0.1:9/v1"
    assert plan_refresh(fresh, reports=False) is None


@pytest.mark.parametrize("url", [THEIRS, "https://openrouter.ai.invalid/api/v1", "http://127.0.0.1:9/v1"])
def test_the_key_goes_to_a_stored_url_only_in_the_folder_and_with_the_key_that_it_was_set_with(tmp_path, url):
    def later(folder, key):
        return Settings(data_dir=folder, api_key=SecretStr(key)).remembering(stored(chosen))

    chosen = Settings(data_dir=tmp_path / "own", embedder="openai", embedding_url=url, api_key=SecretStr("first"))
    chosen.trust_endpoint()
    assert _api_key(later(chosen.data_dir, "first")) == "first"
    for stranger in (later(chosen.data_dir, "next"), later(shutil.copytree(chosen.data_dir, tmp_path / "c"), "first")):
        stranger.trust_endpoint()
        assert _api_key(stranger) == ""
        if "127.0.0.1" not in url:
            with pytest.raises(ParliamentError, match="set PARLIAMENT_EMBEDDING_URL"):
                check_endpoint(stranger)


def test_openrouter_needs_no_confirming(tmp_path):
    settings = Settings(data_dir=tmp_path, api_key=SecretStr("key")).remembering(stored(Settings(embedder="openai")))
    assert _api_key(settings) == "key"
