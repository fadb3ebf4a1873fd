"""From what a user types to a motion, and what a list shows of one."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.ingest.texts.titles import subject_of, submitters_in

IN_ORDER = "motions.date, day_order"
LATEST_FIRST = "motions.date desc, day_order desc"  # of several votes on one case, the last is the one that counts
# The last fields of a row that shows a count, from `motions` and `motion_controversy`.
CAVEATS = "contradicts_tally is true, count_for, count_against, differs_from_declared is true"


class Motion(NamedTuple):
    motion_id: str
    date: date
    case_number: str | None
    paper: str | None
    kind: str | None
    title: str | None
    subject: str | None  # the title without its formula and names
    submitter: str | None  # from the title where the source lists none
    submitter_party: str | None  # of the first submitter
    outcome: str | None
    seats_for: int | None
    seats_against: int | None
    url: str | None
    contradicts_tally: bool  # the declared outcome is not what the seats add up to
    count_for: int | None  # the figure to quote: the Kamer's declared count if the source has it, else the seats
    count_against: int | None
    differs_from_declared: bool  # the seats do not add up to the declared count


def find_motion(db: DuckDBPyConnection, name: str) -> str:
    """The motion_id for a case number (2025Z17510), a paper (36658-6, or '36 658, nr. 6'), a document or an id."""
    found = db.sql(
        f"""select motion_id from motions
        where $1 in (lower(motion_id), lower(case_id), lower(case_number), lower(paper), lower(document_number))
            or (len(case_ids) > 1 and $1 in [lower(name) for name in list_concat(case_ids, case_numbers, papers)])
        order by {LATEST_FIRST} limit 1""",
        params=[plain_name(name)],
    ).fetchall()
    if not found:
        raise ParliamentError(f"No vote on {name!r} was found. {_what_is_held(db)}")
    return str(found[0][0])


def plain_name(name: str) -> str:
    """In small letters, and a paper as 36600-xiv-6, also where it was written 'Kamerstuk 36 600 XIV, nr. 6'."""
    plain = re.sub(r",? ?nr\.? ?", "-", " ".join(name.lower().split())).removeprefix("kamerstuk").strip()
    plain = re.sub(r"(?<=\d{3}) (?=[a-z]+-\d|\d\d-\d)", "-", plain.removeprefix("kst-"))
    return plain.replace(" ", "").encode(errors="replace").decode()


def _what_is_held(db: DuckDBPyConnection) -> str:
    query = "select min(date), max(date), max(case_number), arg_max(paper, case_number), max(motion_id) from motions"
    [(first, last, case_number, paper, motion_id)] = db.sql(query).fetchall()
    if not first:
        return "The warehouse holds no votes."
    examples = " or ".join(filter(None, [case_number, paper])) or motion_id
    return (
        f"The warehouse holds the votes from {first} to {last}. Name a motion like {examples}; "
        "`parliament search` finds one by its words."
    )


def read_motions(db: DuckDBPyConnection, motion_ids: Sequence[str]) -> list[Motion]:
    """In the order given."""
    rows = db.sql(
        f"""select motion_id, motions.date, case_number, paper, kind, title,
            coalesce(mp_names.mp_name, submitters[1].name), len(submitters),
            submitters[1].party, outcome, motions.seats_for, motions.seats_against, url, {CAVEATS}
        from motions left join motion_controversy using (motion_id)
        left join mp_names on mp_names.mp_id = submitters[1].mp_id
        where motion_id in (select unnest($1::varchar[]))""",
        params=[list(motion_ids)],
    ).fetchall()
    motions = {}
    for motion_id, day, number, paper, kind, title, first, count, *rest in rows:
        submitter = f"{' '.join(first.split())}{' c.s.' * (count > 1)}" if first else submitters_in(title)
        motions[motion_id] = Motion(
            motion_id, day, number, paper, kind, title, subject_of(title) or None, submitter, *rest
        )
    return [motions[motion_id] for motion_id in motion_ids]
