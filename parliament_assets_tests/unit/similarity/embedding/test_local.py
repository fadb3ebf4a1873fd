import random

import numpy as np
import pytest

from parliament_assets.quarters import Quarter
from parliament_assets.settings import Settings
from parliament_assets.similarity.embedding.build import build_embeddings, build_text_model, embedding_model
from parliament_assets.similarity.embedding.local import LocalEmbedder
from parliament_assets_tests.support.warehouse import rows, store, warehouse

QUARTERS = [Quarter(2024, 1), Quarter(2024, 2)]
TOPICS = {
    "Natuur": ["stikstofuitstoot", "stikstofbeleid", "veehouderij", "natuurherstel", "mestbeleid"],
    "Wonen": ["huurverhoging", "huurwoningen", "woningbouw", "corporaties", "hypotheek"],
    "Zorg": ["ziekenhuizen", "huisartsen", "zorgpremie", "verpleging", "wachtlijsten"],
}
FILLER = ["onderzoeken", "afzien", "voorstel", "spoedig", "informeren", "maatregelen"]


def motions(count):
    rng = random.Random(0)
    topics = [list(TOPICS)[number % 3] for number in range(count)]
    return [(topic, " ".join(rng.sample(TOPICS[topic], 2) + rng.sample(FILLER, 3))) for topic in topics]


def given(texts, order=list):
    keys = [{"motion_id": f"m{at:03}", "window_id": str(QUARTERS[at % 2])} for at in range(len(texts))]
    return warehouse(
        motions=order([key | {"dossier_title": dossier} for key, (dossier, _) in zip(keys, texts, strict=True)]),
        motion_texts=order([key | {"text": text} for key, (_, text) in zip(keys, texts, strict=True)]),
    )


def embedded(db, batches=(QUARTERS,)):
    store(db, build_text_model(db, Settings()))
    for quarters in batches:
        store(db, build_embeddings(db, Settings(), quarters), quarters)
    return np.array([vector for (vector,) in rows(db, "select vector from embeddings order by motion_id")])


@pytest.mark.parametrize("count", [1, 3, 300])
@pytest.mark.parametrize("has_dossiers", [True, False])
def test_vectors_are_256_wide_and_of_unit_length(count, has_dossiers):
    vectors = embedded(given([(topic if has_dossiers else None, text) for topic, text in motions(count)]))
    assert vectors.shape == (count, 256)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)


def test_the_subject_outweighs_the_wording():
    vectors = embedded(given(motions(90)))
    nearest = np.argsort(-vectors @ vectors.T)[:, :10]
    assert (nearest % 3 == np.arange(90)[:, None] % 3).mean() > 0.95


def test_neither_row_order_nor_batching_changes_a_vector():
    apart = embedded(given(motions(40), order=lambda rows: rows[::-1]), [QUARTERS[1:], QUARTERS[:1]])
    assert np.array_equal(embedded(given(motions(40))), apart)


def test_an_empty_text_gets_no_vector():
    assert len(embedded(given([(None, ""), (None, "huurverhoging")]))) == 1
    assert len(embedded(given([(None, "")]))) == 0


def test_the_model_is_kept_until_the_texts_have_grown_by_half():
    db = given(motions(20))
    embedded(db)
    first = embedding_model(db, Settings())
    db.execute("insert into motion_texts (motion_id, text) select 'n' || range, 'nieuw ' || range from range(9)")
    assert build_text_model(db, Settings()) == {}
    db.execute("insert into motion_texts (motion_id, text) values ('last', 'kernenergie')")
    assert build_text_model(db, Settings(embedder="openai")) == {}
    store(db, build_text_model(db, Settings()))
    assert embedding_model(db, Settings()) != first


def test_a_query_gets_the_vector_that_its_text_would_and_nonsense_none():
    db = given(motions(30))
    embedded(db)
    embedder, text = LocalEmbedder(db), "Huurverhoging, huurverhoging en verplëging"
    assert embedder.embed_query(text) == pytest.approx(embedder.embed([text]), abs=1e-5)
    assert not embedder.embed_query("blorpering").any()
