"""Small chambers for tests of the SQL models, written as who voted how."""

import json
from datetime import date

from parliament_assets.quarters import Quarter
from parliament_assets.warehouse.tables import TABLES
from parliament_assets_tests.support.warehouse import run_model, warehouse

VOTES = {"+": "voor", "-": "tegen", "0": "afwezig"}


def ballot(motion_id, votes, day="2024-01-16", **columns):
    """A row of `motions`. In 'A+10 B-5! B.bo+', 10 seats of A vote for, 5 of B against by mistake, and B's bo for."""
    results = []
    for word in votes.split():
        actor, sign, seats = next(word.rstrip("!").partition(sign) for sign in VOTES if sign in word)
        party, _, mp_id = actor.partition(".")
        results.append(
            {"actor": actor, "party": party, "mp_id": mp_id or None, "vote": VOTES[sign], "seats": int(seats or 1)}
            | {"is_mistake": word.endswith("!")}
        )
    seats_for, seats_against = (
        sum(row["seats"] for row in results if row["vote"] == vote) for vote in ("voor", "tegen")
    )
    return {
        "motion_id": motion_id,
        "date": date.fromisoformat(day),
        "window_id": str(Quarter.of(date.fromisoformat(day))),
        "case_number": f"Z{motion_id}",
        "title": f"Motie {motion_id}",
        "is_roll_call": all(row["mp_id"] for row in results),
        "seats_for": seats_for,
        "seats_against": seats_against,
        "voting_results": json.dumps(results),
    } | columns


def modelled(*ballots, **given):
    """A warehouse with those votes, taken in that order, and tables, in which every other SQL model has been run."""
    db = warehouse(motions=[{"day_order": number} | row for number, row in enumerate(ballots, 1)], **given)
    quarters = sorted({Quarter.of(row["date"]) for row in ballots})
    for name, table in TABLES.items():
        if table.query and name not in given:
            run_model(db, name, quarters)
    return db
