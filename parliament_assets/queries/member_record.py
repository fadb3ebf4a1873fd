"""One member's record: their seats, their motions and their own votes."""

from datetime import date
from typing import Any, NamedTuple, Unpack

from duckdb import DuckDBPyConnection

from parliament_assets.queries.cohesion import Rebellion, rebellions
from parliament_assets.queries.filings import Cosigners, OwnPosition, cosigners, own_positions
from parliament_assets.queries.members import find_member
from parliament_assets.queries.motions import LATEST_FIRST, Motion, read_motions
from parliament_assets.queries.required import require_built
from parliament_assets.queries.selection import Selection, select
from parliament_assets.queries.success import TOTALS, MemberSuccess
from parliament_assets.queries.within import Selected, select_within


class Tenure(NamedTuple):
    party: str | None
    first_day: date
    last_day: date | None  # None while they sit
    is_from_votes: bool  # the source lists no seat: these are the days of their first and last recorded vote


class GapInSeats(NamedTuple):
    """Days with votes for which the source lists nobody's seat."""

    first_day: date
    last_day: date
    count_unattributed: int  # decided motions of those days without a known submitter


class MemberTopic(NamedTuple):
    topic_id: int
    name: str
    count_submitted: int
    count_adopted: int


class RollCalls(NamedTuple):
    count_held: int  # while they had a seat
    count_days: int  # on which those were held
    count_voted: int
    count_with_line: int  # votes in their own name, in a show of hands too, in which their party had a line
    count_mistakes: int  # against that line, and declared a mistake


class MemberRecord(NamedTuple):
    mp_id: str
    name: str
    selected: Selected
    first_day: date | None  # of the selected votes
    last_day: date | None
    seats: list[Tenure]  # all that the source knows, whatever is selected
    gap_in_seats: GapInSeats | None
    success: list[MemberSuccess]  # for each of their parties
    count_unattributed: int  # decided motions of their time without a known submitter
    motions: list[Motion]  # decided, with them as the first submitter; the latest first
    topics: list[MemberTopic]  # of those motions
    cosigners: Cosigners
    own_positions: list[OwnPosition]  # on all their motions of each year and term that those motions fall in
    roll_calls: RollCalls
    dissent: list[Rebellion]  # the latest first


# Those with the column `mp_id` hold all members, so that the site is written from them too.
SEATS = """
    select mp_id, party, entry_date, exit_date, source = 'votes' as is_from_votes
    from mp_metadata where is_reversed is not true"""
SEATED = "date between entry_date and coalesce(exit_date, date)"
IS_UNATTRIBUTED = "kind = 'motion' and is_adopted is not null and submitters[1].mp_id is null"
GAP_IN_SEATS = f"""
    select min(date) as first_day, max(date) as last_day, sum(count_unattributed)::integer as count_unattributed
    from (
        select date, count(distinct coalesce(case_id, motion_id)) filter ({IS_UNATTRIBUTED}) as count_unattributed
        from motions group by date
    )
    anti join (from mp_metadata where source = 'seats') on {SEATED}
    having count(*) > 0"""
# A renamed party goes by the last name under which they signed for it.
SUCCESS = f"""
    select
        mp_id, max(mp_name) as mp_name, arg_max(party, window_id) as party, {TOTALS},
        row_number() over (partition by mp_id order by min(window_id), max(window_id), latest_name) as rank
    from mp_success left join party_names using (party)
    group by mp_id, latest_name"""
FILED = f"""
    select motion_id, periods from filed_motions inner join motions using (motion_id)
    where mp_id = $mp_id order by {LATEST_FIRST}"""
TOPICS = """
    select mp_id, topic_id, name, count(*) as submitted, count(*) filter (is_adopted) as adopted
    from filed_motions inner join motions using (motion_id) inner join motion_topics using (motion_id)
    inner join topics using (topic_id)
    group by mp_id, topic_id, name"""
# Cases are counted per set of days first, since those are few.
UNATTRIBUTED = f"""
    select mp_id, sum(count_cases)::integer as count_unattributed
    from (
        select distinct mp_id, days, count_cases
        from (
            select days, unnest(days) as date, count(*) as count_cases
            from (
                select list_sort(list(date)) as days from motions
                where {IS_UNATTRIBUTED} group by coalesce(case_id, motion_id)
            )
            group by days
        )
        inner join mp_metadata on {SEATED}
    )
    group by mp_id"""
ROLL_CALLS = f"""
    select
        mp_id,
        sum(coalesce(held, voted))::integer as count_held,
        count(*) filter (coalesce(held, voted) > 0) as count_days,
        coalesce(sum(voted), 0)::integer as count_voted,
        coalesce(sum(with_line), 0)::integer as count_with_line,
        coalesce(sum(mistakes), 0)::integer as count_mistakes
    from (
        select distinct mp_id, date, held
        from (select date, count(*) as held from motions where is_roll_call group by date)
        inner join mp_metadata on {SEATED}
    )
    full join (
        select
            mp_id, date, count(*) filter (is_roll_call) as voted, count(party_line) as with_line,
            count(*) filter (is_mistake and vote != party_line) as mistakes
        from recorded_votes group by mp_id, date
    ) using (mp_id, date)
    group by mp_id"""


def member(db: DuckDBPyConnection, name: str, **selection: Unpack[Selection]) -> MemberRecord:
    """By a name, a part of one, or an id."""
    require_built(db, "mp_own_positions")
    mp_id, name = find_member(db, name)
    selected = select(db, **selection)
    filed = select_within(db, selected, FILED, mp_id=mp_id)
    periods = {period for _, of_motion in filed for period in of_motion}
    [(first_day, last_day)] = select_within(db, selected, "select min(date), max(date) from motions")

    def own(query: str, order: str = "all", votes: Selected | None = selected) -> list[tuple[Any, ...]]:
        query = f"select * exclude (mp_id) from ({query}) where mp_id = $mp_id order by {order}"
        return select_within(db, votes, query, mp_id=mp_id)

    return MemberRecord(
        mp_id,
        name,
        selected,
        first_day,
        last_day,
        [Tenure(*row) for row in own(SEATS, "entry_date, exit_date, party", votes=None)],
        next(map(GapInSeats._make, select_within(db, selected, GAP_IN_SEATS)), None),
        [MemberSuccess._make([*row, mp_id]) for *row, _ in own(SUCCESS, "rank")],
        sum(count for (count,) in own(UNATTRIBUTED)),
        read_motions(db, [motion_id for motion_id, _ in filed]),
        [MemberTopic(*row) for row in own(TOPICS, "submitted desc, topic_id")],
        cosigners(db, mp_id, within=selected),
        [position for position in own_positions(db, mp_id) if position.period in periods],
        next(map(RollCalls._make, own(ROLL_CALLS)), RollCalls(0, 0, 0, 0, 0)),
        [vote for vote in reversed(rebellions(db, within=selected)) if vote.mp_id == mp_id],
    )
