"""The relatives of a seeded collection that keeps changing, and under models that differ only in scale."""

import random
from datetime import date, timedelta

import numpy as np
import pytest

from parliament_assets.quarters import Quarter
from parliament_assets.queries import search as search_query
from parliament_assets.settings import Settings
from parliament_assets.similarity import candidates, neighbours
from parliament_assets.similarity.build import build_fused_embeddings
from parliament_assets.similarity.relatives import build_relatives
from parliament_assets_tests.support.warehouse import rows, store, warehouse

QUARTERS = Quarter(2024, 1).through(Quarter(2024, 4))
STATE = ("text_calibration", "word_weights", "text_neighbours")
RESULTS = ("text_neighbours", "related_motions", "recurrences")
WORDS = [f"{start}{end}" for start in ("haven", "spoor", "water", "woon", "zorg") for end in ("fonds", "plan", "recht")]


class Collection:
    """Motions of three words each. Many are the same, so that scores tie."""

    def __init__(self, seed, count):
        self.rng, self.model, self.weight, self.motions = random.Random(seed), "one", 0.1, {}
        self.subjects = [self.rng.sample(WORDS, 3) for _ in range(count // 2)]
        for _ in range(count):
            self.add()

    def add(self):
        name = f"{self.rng.getrandbits(32):08x}"
        self.motions[name] = {"case_id": name, "kind": "motion"}
        for change in (self.edit, self.move, self.vote_again):
            change(name)

    def delete(self, name):
        del self.motions[name]

    def edit(self, name):
        self.motions[name] |= {"words": self.rng.choice(self.subjects), "request": None}

    def lose_subject(self, name):
        self.motions[name]["words"] = []

    def get_request(self, name):
        self.motions[name]["request"] = f"verzoekt de regering {' '.join(self.motions[name]['words'])} af te schaffen"

    def become_amendment(self, name):
        self.motions[name]["kind"] = "amendment"

    def move(self, name):
        day = date(2024, 1, 2) + timedelta(10 * self.rng.randrange(30))
        self.motions[name] |= {"date": day, "dossier": self.rng.choice(["100", "200", None])}

    def vote_again(self, name):
        self.motions[name]["votes"] = [self.rng.randint(-1, 1), self.rng.randint(-1, 1)]

    def link(self, name):
        twins = [other for other in self.motions.values() if other["words"] == self.motions[name]["words"]]
        self.motions[name]["case_id"] = self.rng.choice(twins)["case_id"]

    def vector(self, words):
        meanings = np.random.default_rng(len(self.model.removesuffix("-narrow"))).normal(size=(len(WORDS), 32))
        vector = meanings[[WORDS.index(word) for word in words]].sum(axis=0)
        vector /= np.linalg.norm(vector)
        return np.append(0.6 * vector, 0.8) if self.model.endswith("-narrow") else vector

    def warehouse(self, **state):
        given = {"motions": [], "motion_texts": [], "embeddings": [], "svd_vectors": []}
        for name, motion in self.motions.items():
            window, text = {"window_id": str(Quarter.of(motion["date"]))}, " ".join(motion["words"])
            key, facts = window | {"motion_id": name}, {c: motion[c] for c in ("date", "dossier", "case_id", "kind")}
            given["motions"].append(key | facts | {"title": f"Motie van het lid Mus over {text}"})
            given["motion_texts"].append(key | {"text": text, "body": motion["request"]})
            given["svd_vectors"].append(
                window | {"entity_type": "motion", "entity_id": name, "vector": motion["votes"]}
            )
            if text:
                given["embeddings"].append(key | {"model": self.model, "vector": self.vector(motion["words"])})
        db = warehouse(**given)
        store(db, build_fused_embeddings(db, Settings(dimensions=2, vote_weight=self.weight), QUARTERS), QUARTERS)
        store(db, state)
        return db


@pytest.fixture
def searched(monkeypatch):
    """For each build, how many motions were compared with all."""
    counts = []

    def counting(vectors, count, known, stale, **options):
        counts.append(len(stale))
        return neighbours.update_nearest(vectors, count, known, stale, **options)

    monkeypatch.setattr(neighbours, "BLOCK", 32)
    monkeypatch.setattr(candidates, "update_nearest", counting)
    return counts


def state_of(db):
    return {name: db.table(name).to_arrow_table() for name in STATE}


@pytest.mark.parametrize("seed", range(2))
def test_an_update_equals_a_full_search_exactly(seed, searched):
    collection = Collection(seed, 240)
    db = collection.warehouse()
    store(db, build_relatives(db))
    changes = ["delete", "edit", "move", "link", "lose_subject", "get_request", "become_amendment", "vote_again"]
    collection.rng.shuffle(changes)
    for step in range(4):
        collection.add()
        for change in changes[2 * step : 2 * step + 2]:
            getattr(collection, change)(collection.rng.choice(list(collection.motions)))
        collection.weight = collection.rng.choice([0.1, 0.5])
        db = collection.warehouse(**state_of(db))
        updated = build_relatives(db)
        db.execute("delete from text_neighbours")
        rebuilt = build_relatives(db)
        assert searched[-2] < searched[-1] / 2
        assert list(updated) == list(RESULTS)
        for name in RESULTS:
            assert updated[name].num_rows > 100
            assert updated[name].equals(rebuilt[name]), name
        store(db, updated)


def test_only_new_texts_are_searched_until_the_statistics_are_fitted_again(searched):
    collection = Collection(0, 60)
    db = collection.warehouse()
    store(db, build_relatives(db))

    def update():
        db_now = collection.warehouse(**state_of(db))
        return build_relatives(db_now), searched[-1]

    collection.add()
    collection.weight = 0.5
    for name in collection.motions:
        collection.vote_again(name)
        collection.link(name)
    assert update()[1] == 1
    collection.model = "another"
    assert update() == (build_relatives(collection.warehouse()), 61)
    collection.model = "one"
    for _ in range(29):
        collection.add()
    assert update() == (build_relatives(collection.warehouse()), 90)


def test_a_model_whose_cosines_are_all_high_gives_the_same_results(monkeypatch):
    collection, results = Collection(0, 60), []

    class Embedder:
        def embed_query(self, text):
            return collection.vector(collection.subjects[0] if text == "synoniem" else WORDS)[None].astype(np.float32)

    monkeypatch.setattr(search_query, "embedder_of", lambda *_: Embedder())
    for collection.model in ("one", "one-narrow"):
        db = collection.warehouse()
        store(db, build_relatives(db))
        close = rows(db, "select count(*), sum(closeness) from related_motions where is_close")
        found = [search_query.search(db, Settings(), text, limit=60) for text in ("synoniem", "qzxv blorp")]
        matches = [{hit.motion.motion_id for hit in hits} for hits in found]
        results.append((pytest.approx(close[0], rel=0.01), rows(db, "from recurrences order by all"), matches))
    assert results[0][0] == close[0]
    assert results[0][1:] == results[1][1:]
    assert 0 < len(matches[0]) < 15
    assert matches[1] == set()
