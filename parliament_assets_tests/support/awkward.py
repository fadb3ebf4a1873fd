"""A small warehouse that holds what a site could trip over."""

from datetime import date
from types import SimpleNamespace

from parliament_assets.queries.compass import Compass
from parliament_assets.queries.view import Basis
from parliament_assets.warehouse.writing import write_info
from parliament_assets_tests.support.ballots import ballot, modelled

MARKUP = "<b>bold</b> &amp; <img src=x onerror=alert(1)> </script>"
TAGGED = "<i>A</i>&/#?"  # a party
FORMULA = "=1+1"  # another
PLACES = {TAGGED: (-0.6, 0.2), FORMULA: (0.5, 0.3), "Old": (0.1, -0.4), "New": (0.1, -0.4)}


def awkward_warehouse():
    """2024-Q2 has no votes, 2024-Q4 no compass, and only 2024-Q1 a member. Old becomes New; Stray has no position."""
    submitter = {"mp_id": "bo", "name": MARKUP, "party": TAGGED, "is_first": True}
    rich = {"kind": "motion", "title": MARKUP, "dossier": "36000", "dossier_title": MARKUP, "submitters": [submitter]}
    db = modelled(
        ballot(
            "marked",
            f"{TAGGED}+9 {TAGGED}.bo-! Old+5 Stray-1",
            **rich,
            is_adopted=True,
            url="https://example.org/marked",
        ),
        ballot("bare", f"{TAGGED}-10 New-5", "2024-07-02", title=None, case_number=None, url="javascript:alert(1)"),
        ballot("formula", f"{TAGGED}+10 New-5", "2024-07-03", title="=SUM(A1), café", is_adopted=True),
        ballot("late", f"{TAGGED}-10 New+5", "2024-10-01", is_adopted=False),
        windows=[
            {"window_id": "2024-Q1", "status": "fitted"},
            {"window_id": "2024-Q2", "status": "skipped", "reason": "no votes"},
            {"window_id": "2024-Q3", "status": "pooled"},
            {"window_id": "2024-Q4", "status": "skipped", "reason": "too few contested votes"},
        ],
        motion_texts=[{"motion_id": "marked", "body": f"De Kamer,\n{MARKUP}\nverzoekt om zonnebloemen"}],
        parties=[{"party": TAGGED, "name": MARKUP, "colour": "red;background:url(https://example.org/)"}],
        party_lineage=[{"date": date(2024, 5, 1), "kind": "rename", "predecessor": "Old", "successor": "New"}],
        cabinet_parties=[{"cabinet": MARKUP, "party": TAGGED, "first_day": date(2024, 7, 3)}],
        party_positions=[
            position(window, party)
            for window, parties in {"2024-Q1": [TAGGED, FORMULA, "Old"], "2024-Q3": [TAGGED, FORMULA, "New"]}.items()
            for party in parties
        ],
        mp_positions=[
            {"window_id": "2024-Q1", "mp_id": "bo", "mp_name": MARKUP, "party": TAGGED, "x": -0.4, "y": 0.1}
            | {"count_recorded": 1, "count_dissents": 1}
        ],
        related_motions=[
            {"motion_id": "marked", "neighbor_id": other, "rank": rank, "closeness": 0.5, "is_close": rank < 3}
            for rank, other in enumerate(["formula", "late", "bare"], 1)
        ],
        recurrences=[{"motion_id": "formula", "earlier_id": "marked", "score": 1, "is_firm": True}],
        turning_points=[
            {"party": TAGGED, "dx": 0.3, "dy": 0.0, "distance": 0.3, "is_gradual": False, "motion_ids": ["formula"]}
            | {"earliest_date": date(2024, 1, 16), "date": date(2024, 7, 2), "latest_date": date(2024, 7, 3)}
            | {"dx_margin": 0.05, "dy_margin": 0.05}
            | {"closer_to": {"party": "New", "alike_before": 1, "votes_before": 4, "alike_after": 3, "votes_after": 4}}
        ],
    )
    write_info(db, {"chamber": "Tweede Kamer", "is_fictional": "false"})
    db.execute("insert into internal.source_cursor values (?)", ['{"read_at": "2024-10-02T22:30:00+00:00"}'])
    return db


def position(window, party):
    x, y = PLACES[party]
    region = {"region_major": 0.1, "region_minor": 0.05, "region_angle": 0.5}
    return {
        "window_id": window,
        "party": party,
        "x": x,
        "y": y,
        "seats": 10,
        "last_seats": 10,
        "is_gone": False,
    } | region


def awkward_compass():
    positions = [SimpleNamespace(**position("2024-Q1", party)) for party in (TAGGED, "Old", "New")]
    return Compass(MARKUP, positions, [], Basis(MARKUP, date(2024, 1, 16), date(2024, 7, 3), 3, 3), [MARKUP])
