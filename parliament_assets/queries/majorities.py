"""Who won the votes of a selection."""

from datetime import date
from typing import NamedTuple, Unpack

from duckdb import DuckDBPyConnection

from parliament_assets.queries.limits import check_limit
from parliament_assets.queries.selection import Selection, select
from parliament_assets.queries.within import Selected

OUTCOME_COUNTS = """
    count(*) filter (is_adopted) as count_adopted,
    count(*) filter (not is_adopted) as count_rejected,
    count(*) filter (is_adopted is null) as count_undecided,
    count(*) filter (if(is_adopted, seats_against, seats_for) = 0 and is_adopted is not null) as count_unanimous,
    count(*) filter (motion_id in (select motion_id from party_votes where is_mistake)) as count_with_mistake"""


class Outcomes(NamedTuple):
    count_adopted: int
    count_rejected: int
    count_undecided: int  # tied, held over, or without an outcome
    count_unanimous: int  # of those that were decided
    count_with_mistake: int  # in which a party said afterwards that it had voted wrongly


class WinningCoalition(NamedTuple):
    """Exactly these parties voted for what was adopted, or against what was rejected."""

    parties: list[str]  # the largest first
    min_seats: int | None  # of those parties together; elections and splits change it
    max_seats: int | None
    count_votes: int
    count_contested: int  # all decided votes of the selection that had a losing side
    count_adopted: int
    count_rejected: int
    first_day: date
    last_day: date


class Majorities(NamedTuple):
    selected: Selected
    outcomes: Outcomes
    count_coalitions: int  # whatever the limit
    coalitions: list[WinningCoalition]


def outcomes(db: DuckDBPyConnection, **selection: Unpack[Selection]) -> Outcomes:
    scope = select(db, **selection).scope
    query = f"select {OUTCOME_COUNTS} from motions where {scope.condition}"
    return Outcomes(*db.execute(query, scope.parameters).fetchall()[0])


def winning_coalitions(
    db: DuckDBPyConnection, *, limit: int | None = None, **selection: Unpack[Selection]
) -> Majorities:
    """The commonest first. The declared outcome says which side won, and unanimous votes are left out."""
    selected = select(db, **selection)
    query = f"""
        with won as (
            select
                motions.date, is_adopted, list_sort(list(coalesce(latest_name, party))) as winners,
                sum(coalesce(party_size, seats))::integer as held
            from (from party_votes where {selected.scope.condition})
            inner join motions using (motion_id)
            left join party_names using (party)
            where vote = case is_adopted when true then 'voor' when false then 'tegen' end
                and if(is_adopted, motions.seats_against, motions.seats_for) > 0
            group by motion_id, motions.date, is_adopted
        )
        select
            count(*) over (), winners, min(held), max(held), count(*) as wins, (sum(wins) over ())::integer,
            count(*) filter (is_adopted), count(*) filter (not is_adopted), min(date), max(date) as last_day
        from won group by winners order by wins desc, last_day desc, winners limit $limit"""
    rows = db.execute(query, selected.scope.parameters | {"limit": check_limit(limit)}).fetchall()
    as_on = _names_and_sizes(db, sorted({row[-1] for row in rows}))
    coalitions = [
        WinningCoalition([name for _, name in sorted(as_on[rest[-1], party] for party in winners)], *rest)
        for _, winners, *rest in rows
    ]
    return Majorities(selected, outcomes(db, within=selected), rows[0][0] if rows else 0, coalitions)


def _names_and_sizes(db: DuckDBPyConnection, days: list[date]) -> dict[tuple[date, str], tuple[int, str]]:
    """By day and latest name: minus the party's size, to sort by, and its name on that day."""
    query = """
        select date, coalesce(latest_name, party), -coalesce(max(coalesce(party_size, seats)), 0), max(party)
        from party_votes left join party_names using (party)
        where date in (select unnest($1::date[])) group by all"""
    return {(day, latest): (size, name) for day, latest, size, name in db.execute(query, [days]).fetchall()}
