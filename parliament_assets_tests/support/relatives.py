"""A handful of motions with known texts, votes and versions, built up to `reversals`."""

import re
from datetime import date

from parliament_assets.ingest.texts.clean import embedded_text
from parliament_assets.quarters import Quarter
from parliament_assets.settings import Settings
from parliament_assets.similarity.build import build_fused_embeddings, build_similarity_cache
from parliament_assets.similarity.embedding.build import build_embeddings, build_text_model
from parliament_assets.similarity.recurrence.reversals import build_reversals
from parliament_assets.similarity.relatives import build_relatives
from parliament_assets_tests.support.warehouse import run_model, store, warehouse

EARLY, LATE = date(2022, 2, 1), date(2024, 2, 1)
QUARTERS = [Quarter.of(EARLY), Quarter.of(LATE)]
SETTINGS = {"dimensions": 2, "vote_weight": 0.2}
BY_LEFT = [{"mp_id": "1", "name": "A. Mus", "party": "Links", "is_first": True}]
# id: day, title, vote vector, and other columns
MOTIONS = {
    "old": (EARLY, "Motie van het lid Mus over boeren en stikstof", [2, 0], {"submitters": BY_LEFT}),
    "first": (LATE, "Motie van het lid Kauw over stikstof en boeren", [1, 0], {"paper": "100-6", "paper_number": 6}),
    "amended": (LATE, "Gewijzigde motie van het lid Kauw over stikstof bij boeren (t.v.v. 100-6)", [1, 1], {}),
    "tie": (LATE, "Motie van het lid Vink over lagere huren", [0, 1], {"case_id": "huur", "is_adopted": None}),
    "revote": (LATE, "Motie van het lid Vink over lagere huren", [0, 1], {"case_id": "huur", "is_adopted": False}),
    "unanimous": (LATE, "Motie van het lid Uil over steun aan Oekraïne [b]\x1b[31m", [0, 0], {}),
    "untitled": (LATE, "Motie van het lid Uil", [1, 0], {}),
    "void": (LATE, None, [0, 0], {}),
}
VOTES = {
    "old": {"Links": "voor", "Groen": "tegen", "Rechts": "tegen", "Midden": "afwezig"},
    "first": {"Samen": "voor", "Rechts": "tegen", "Afgesplitst": "voor", "Midden": "voor"},
}
LINEAGE = [("merger", "Links", "Samen"), ("merger", "Groen", "Samen"), ("split", "Rechts", "Afgesplitst")]


def built_relatives():
    motions, texts, vectors = [], [], []
    for number, (name, (day, title, vector, others)) in enumerate(MOTIONS.items()):
        key = {"motion_id": name, "window_id": str(Quarter.of(day))}
        case = {"case_id": name, "case_number": f"2024Z{others.get('case_id', number)}", "dossier": "100"}
        motions.append(key | case | {"date": day, "day_order": number, "title": title, "is_adopted": True} | others)
        texts.append(key | {"text": embedded_text(title, None, [])})
        vectors.append({"window_id": key["window_id"], "entity_type": "motion", "entity_id": name, "vector": vector})
    db = warehouse(
        motions=motions,
        motion_texts=texts,
        svd_vectors=vectors,
        party_votes=[{"motion_id": m, "party": p, "vote": v} for m, votes in VOTES.items() for p, v in votes.items()],
        party_lineage=[dict(zip(("kind", "predecessor", "successor"), link, strict=True)) for link in LINEAGE],
    )
    settings = Settings(**SETTINGS)
    store(db, build_text_model(db, settings))
    store(db, build_embeddings(db, settings, QUARTERS), QUARTERS)
    store(db, build_fused_embeddings(db, settings, QUARTERS), QUARTERS)
    store(db, build_similarity_cache(db, QUARTERS), QUARTERS)
    store(db, build_relatives(db))
    store(db, build_reversals(db))
    return db


def built_requests(motions, **given):
    """Each motion is (id, day, subject, votes) and optionally its request; votes read like 'A+ B- C+!', ! a mistake."""
    rows, texts, votes = [], [], []
    for name, day, subject, cast, *request in motions:
        day = date.fromisoformat(day)
        key, title = {"motion_id": name, "window_id": str(Quarter.of(day))}, f"Motie van het lid Mus over {subject}"
        body = f"De Kamer,\n{request[0]},\nen gaat over tot de orde van de dag." if request else None
        rows.append(key | {"date": day, "title": title, "kind": "motion", "case_id": name, "case_number": name})
        texts.append(key | {"text": embedded_text(title, body, []), "body": body})
        for party, sign, mistake in re.findall(r"(\w+)([+-])(!?)", cast):
            vote = {"party": party, "vote": "voor" if sign == "+" else "tegen", "is_mistake": bool(mistake)}
            votes.append(key | vote | {"date": day})
    rows = [row | {"day_order": number} for number, row in enumerate(rows, 1)]
    db = warehouse(motions=rows, motion_texts=texts, party_votes=votes, **given)
    for model in ("party_names", "cabinet_names"):
        run_model(db, model)
    settings, quarters = Settings(**SETTINGS), sorted({Quarter.of(row["date"]) for row in rows})
    store(db, build_text_model(db, settings))
    store(db, build_embeddings(db, settings, quarters), quarters)
    store(db, build_fused_embeddings(db, settings, quarters), quarters)
    store(db, build_relatives(db))
    store(db, build_reversals(db))
    return db
