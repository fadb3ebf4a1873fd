"""The votes of a selection with how each party voted, and the sets of parties that won them."""

from datetime import date
from typing import NamedTuple, Unpack

from duckdb import DuckDBPyConnection

from parliament_assets.compass.votes import Scope
from parliament_assets.queries.limits import check_limit
from parliament_assets.queries.motions import LATEST_FIRST
from parliament_assets.queries.selection import Selection, select
from parliament_assets.queries.within import Selected

# Of a party, or else of its members.
MISTAKES = """
    select motion_id, date, party, null as mp_name, null as mp_id from party_votes where is_mistake
    union all
    select motion_id, date, party, mp_name, mp_id from recorded_votes
    anti join (from party_votes where is_mistake) using (motion_id, party)
    where is_mistake"""


class ListedVote(NamedTuple):
    date: date
    case_number: str | None
    paper: str | None
    kind: str | None
    title: str | None
    submitter: str | None  # the first
    submitter_party: str | None
    cabinet_advice: str | None
    outcome: str | None
    count_for: int | None  # the figure to quote: the Kamer's declared count if the source has it, else the seats
    count_against: int | None
    seats_for: int | None
    seats_against: int | None
    differs_from_declared: bool
    contradicts_tally: bool
    is_roll_call: bool | None
    motion_id: str
    url: str | None
    mistakes: list[str]  # parties, and members as "name (party)", that said afterwards that they had voted wrongly
    divided: list[str]  # parties with members on both sides
    votes: dict[str, str]  # by party: voor, tegen, afwezig or verdeeld. One without seats then is left out


class VoteList(NamedTuple):
    selected: Selected
    parties: list[str]  # from left to right; a renamed party by its last name in these votes
    votes: list[ListedVote]


def votes(db: DuckDBPyConnection, *, limit: int | None = None, **selection: Unpack[Selection]) -> VoteList:
    """The latest first."""
    selected = select(db, **selection)
    query = f"""
        select
            motions.date, case_number, paper, kind, title, coalesce(mp_name, submitters[1].name), submitters[1].party,
            cabinet_advice, outcome, count_for, count_against, motions.seats_for, motions.seats_against,
            differs_from_declared is true, contradicts_tally is true, is_roll_call, motion_id, url
        from (from motions where {selected.scope.condition} order by {LATEST_FIRST} limit $limit) as motions
        left join motion_controversy using (motion_id)
        left join mp_names on mp_id = submitters[1].mp_id
        order by {LATEST_FIRST}"""
    rows = db.execute(query, selected.scope.parameters | {"limit": check_limit(limit)}).fetchall()
    if not rows:
        return VoteList(selected, [], [])
    listed = Scope(rows[-1][0], rows[0][0], tuple(row[-2] for row in rows))
    names = _columns(db, listed)
    cast, mistakes, divided = _cast(db, listed, names), _mistakes(db, listed, names), _divided(db, listed, names)
    found = [
        ListedVote._make((*row, mistakes.get(row[-2], []), divided.get(row[-2], []), dict(cast.get(row[-2], ()))))
        for row in rows
    ]
    return VoteList(selected, list(dict.fromkeys(names.values())), found)


def _columns(db: DuckDBPyConnection, scope: Scope) -> dict[str, str]:
    """For each name that voted, the name that it is shown by; from left to right."""
    query = f"""
        with voted as (
            select party, window_id, max(date) as last_vote, count(*) as weight
            from party_votes where {scope.condition} group by all
        )
        select list(distinct party), arg_max(party, last_vote) as shown
        from voted left join party_names using (party) left join party_positions using (party, window_id)
        group by coalesce(latest_name, party)
        order by round(weighted_avg(x, weight), 6) nulls last, shown"""
    return {name: shown for names, shown in db.execute(query, scope.parameters).fetchall() for name in names}


def _cast(db: DuckDBPyConnection, scope: Scope, names: dict[str, str]) -> dict[str, dict[str, str]]:
    """Many votes divide the chamber in the same way, and each way is read once."""
    query = f"""
        select list(motion_id), cells from (
            select motion_id, list_sort(list(party || chr(10) || vote)) as cells
            from party_votes where {scope.condition} group by motion_id
        ) group by cells"""
    cast = {}
    for motion_ids, cells in db.execute(query, scope.parameters).fetchall():
        by_name = dict(cell.rsplit("\n", 1) for cell in cells)
        by_party = {shown: by_name[name] for name, shown in names.items() if name in by_name}
        cast.update(dict.fromkeys(motion_ids, by_party))
    return cast


def _mistakes(db: DuckDBPyConnection, scope: Scope, names: dict[str, str]) -> dict[str, list[str]]:
    query = f"select motion_id, party, mp_name from ({MISTAKES}) where {scope.condition} order by all"
    found: dict[str, list[str]] = {}
    for motion_id, party, member in db.execute(query, scope.parameters).fetchall():
        shown = names.get(party, party)
        found.setdefault(motion_id, []).append(f"{member} ({shown})" if member else shown)
    return found


def _divided(db: DuckDBPyConnection, scope: Scope, names: dict[str, str]) -> dict[str, list[str]]:
    query = f"""
        select motion_id, list(party order by party) from party_votes
        where seats_for > 0 and seats_against > 0 and {scope.condition} group by motion_id"""
    rows = db.execute(query, scope.parameters).fetchall()
    return {motion_id: [names[party] for party in parties] for motion_id, parties in rows}
