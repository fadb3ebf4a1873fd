"""What stood out in one week's votes."""

from datetime import date
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.queries.alliances import AllianceVote, alliance_votes
from parliament_assets.queries.cohesion import Rebellion, rebellions
from parliament_assets.queries.criteria import ADVISED_AGAINST
from parliament_assets.queries.majorities import Outcomes, outcomes
from parliament_assets.queries.motions import LATEST_FIRST, Motion, read_motions
from parliament_assets.queries.periods import Period, parse_period, parse_week
from parliament_assets.queries.required import require_built
from parliament_assets.queries.reversals import Reversal, reversals
from parliament_assets.queries.votes import ListedVote, votes

CLOSE_MARGIN = 10  # votes between the sides
FEWEST_CLOSEST = 3  # are given even if they were not that close


class Week(NamedTuple):
    """Its lists of votes have the narrowest margin first."""

    week: Period
    days: list[date]  # with votes
    outcomes: Outcomes
    votes: dict[str, ListedVote]  # all of them, by id
    motions: dict[str, Motion]  # likewise
    revotes: dict[str, Motion]  # for a vote that was not the last on its case, that last one
    cabinets: list[str]  # empty if none is known for those days
    closest: list[ListedVote]
    against_advice: list[ListedVote]  # adopted, though the cabinet advised against
    coalition_splits: list[AllianceVote]
    reversals: list[Reversal]
    dissent: list[Rebellion]


def week(db: DuckDBPyConnection, week: str | date | None = None) -> Week:
    """A week such as 2025-W24, or that of a day. By default the latest with votes."""
    require_built(db, "reversals")
    period = _week_with_votes(db, week)
    listed = sorted(votes(db, window=period.label).votes, key=margin)
    rank = {vote.motion_id: at for at, vote in enumerate(listed)}
    contested = [vote for vote in listed if vote.count_for and vote.count_against]
    days = sorted({vote.date for vote in listed})
    query = """
        select cabinet from cabinet_names, (select unnest($1::date[]) as day)
        where day between first_day and last_day group by cabinet order by min(day)"""
    splits = [vote for vote in alliance_votes(db, window=period.label) if vote.kind == "coalition"]
    return Week(
        period,
        days,
        outcomes(db, window=period.label),
        {vote.motion_id: vote for vote in listed},
        dict(zip(rank, read_motions(db, list(rank)), strict=True)),
        _revotes(db, period),
        [cabinet for (cabinet,) in db.execute(query, [days]).fetchall()],
        [vote for at, vote in enumerate(contested) if at < FEWEST_CLOSEST or margin(vote) <= CLOSE_MARGIN],
        [vote for vote in listed if vote.outcome == "aangenomen" and vote.cabinet_advice == ADVISED_AGAINST],
        sorted(splits, key=lambda vote: rank[vote.motion_id]),
        reversals(db, window=period.label, limit=0),
        sorted(rebellions(db, window=period.label), key=lambda vote: rank[vote.motion_id]),
    )


def margin(vote: ListedVote) -> float:
    return float("inf") if vote.count_for is None else abs(vote.count_for - (vote.count_against or 0))


def _revotes(db: DuckDBPyConnection, period: Period) -> dict[str, Motion]:
    """Only for motions and amendments: a bill or a letter can have several votes, each on something else."""
    query = f"""
        select motion_id, first(motion_id) over (partition by case_id order by {LATEST_FIRST}) as last_id
        from motions where case_id is not null and kind in ('motion', 'amendment') and date >= $1
        qualify date <= $2 and motion_id != last_id"""
    last = dict(db.execute(query, [period.first_day, period.last_day]).fetchall())
    return dict(zip(last, read_motions(db, list(last.values())), strict=True))


def _week_with_votes(db: DuckDBPyConnection, text: str | date | None) -> Period:
    days: list[date] = [day for (day,) in db.sql("select distinct date from motions order by all").fetchall()]
    if not days:
        raise ParliamentError("The warehouse holds no votes yet. Run `parliament build`.")
    period = Period.week_of(days[-1]) if text is None else _read_week(db, str(text))
    if not any(period.first_day <= day <= period.last_day for day in days):
        near = [day for day in days if day < period.first_day][-1:] + [day for day in days if day > period.last_day][:1]
        raise ParliamentError(
            f"There are no votes in {period.label} ({period.first_day} to {period.last_day}). "
            f"The nearest with votes: {' and '.join(Period.week_of(day).label for day in near)}."
        )
    return period


def _read_week(db: DuckDBPyConnection, text: str) -> Period:
    if found := parse_week(text):
        return found
    try:
        period = parse_period(db, text)
    except ParliamentError:
        period = None
    if not period or period.first_day != period.last_day:
        raise ParliamentError(f"{text!r} is not a week. Write 2025-W24, or one of its days, such as 2025-06-10.")
    return Period.week_of(period.first_day)
