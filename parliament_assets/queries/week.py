"""What stood out in one week's votes."""

from datetime import date
from itertools import compress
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
WEEK_OF_DATE = "strftime(motions.date, '%G-W%V')"
# The site's pages and feed are written from these selects too, for all weeks at once.
# Only a motion or amendment has a `last_id`: a bill or a letter can have several votes, each on something else.
WEEK_VOTES = f"""
    select
        motion_id,
        {WEEK_OF_DATE} as week,
        row_number() over narrowest as rank,
        (count_for > 0 and count_against > 0) is true as is_contested,
        is_contested and margin <= {CLOSE_MARGIN} as is_close,
        is_close or (is_contested and count(*) filter (is_contested) over narrowest <= {FEWEST_CLOSEST}) as is_closest,
        (cabinet_advice = '{ADVISED_AGAINST}') is true as is_advised_against,
        is_advised_against and is_adopted is true as is_against_advice,
        last_id
    from motions
    left join motion_controversy using (motion_id)
    left join (
        select motion_id, first(motion_id) over (partition by case_id order by {LATEST_FIRST}) as last_id
        from motions
        semi join (select case_id from motions group by case_id having count(*) > 1) using (case_id)
        where kind in ('motion', 'amendment')
        qualify motion_id != last_id
    ) using (motion_id)
    window narrowest as (partition by week order by margin nulls last, {LATEST_FIRST}, motion_id)"""
WEEK_CABINETS = f"""
    select {WEEK_OF_DATE} as week, cabinet, min(date) as since
    from cabinet_names
    inner join (select distinct date from motions) as motions on date between first_day and last_day
    group by all"""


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
    count_close: int  # of `closest`, those within CLOSE_MARGIN


def week(db: DuckDBPyConnection, week: str | date | None = None) -> Week:
    """A week such as 2025-W24, or that of a day. By default the latest with votes."""
    require_built(db, "reversals")
    period = _week_with_votes(db, week)
    query = f"""
        with motions as (from main.motions where date >= $1)
        select motion_id, is_close, is_closest, is_against_advice, last_id from ({WEEK_VOTES})
        where week = $2 order by rank"""
    ids, *marks, last_ids = zip(*db.execute(query, [period.first_day, period.label]).fetchall(), strict=True)
    rank = {motion_id: at for at, motion_id in enumerate(ids)}
    listed = sorted(votes(db, window=period.label).votes, key=lambda vote: rank[vote.motion_id])
    close, closest, against_advice = (list(compress(listed, marked)) for marked in marks)
    query = f"select cabinet from ({WEEK_CABINETS}) where week = $1 order by since, cabinet"
    splits = [vote for vote in alliance_votes(db, window=period.label) if vote.kind == "coalition"]
    return Week(
        period,
        sorted({vote.date for vote in listed}),
        outcomes(db, window=period.label),
        {vote.motion_id: vote for vote in listed},
        dict(zip(ids, read_motions(db, ids), strict=True)),
        dict(zip(compress(ids, last_ids), read_motions(db, list(filter(None, last_ids))), strict=True)),
        [cabinet for (cabinet,) in db.execute(query, [period.label]).fetchall()],
        closest,
        against_advice,
        sorted(splits, key=lambda vote: rank[vote.motion_id]),
        reversals(db, window=period.label, limit=0),
        sorted(rebellions(db, window=period.label), key=lambda vote: rank[vote.motion_id]),
        len(close),
    )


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
