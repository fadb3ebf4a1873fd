"""One member's record: their seats, their motions and their own votes."""

from datetime import date
from typing import NamedTuple, Unpack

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


SEATED = """exists (
    from mp_metadata where mp_id = $mp_id and motions.date between entry_date and coalesce(exit_date, motions.date))"""
SEATS = """
    select party, entry_date, exit_date, source = 'votes' from mp_metadata
    where mp_id = $1 and is_reversed is not true order by entry_date, exit_date, party"""
IS_UNATTRIBUTED = "kind = 'motion' and is_adopted is not null and submitters[1].mp_id is null"
GAP_IN_SEATS = f"""
    select min(date), max(date), sum(count_unattributed)::integer
    from (
        select date, count(distinct coalesce(case_id, motion_id)) filter ({IS_UNATTRIBUTED}) as count_unattributed
        from motions group by date
    )
    anti join (from mp_metadata where source = 'seats') on date between entry_date and coalesce(exit_date, date)
    having count(*) > 0"""
# A renamed party goes by the last name under which they signed for it.
SUCCESS = f"""
    select max(mp_name), arg_max(party, window_id), {TOTALS}, mp_id
    from mp_success left join party_names using (party)
    where mp_id = $mp_id group by mp_id, latest_name order by min(window_id), max(window_id), latest_name"""
FILED = f"""
    select motion_id, periods from filed_motions inner join motions using (motion_id)
    where mp_id = $mp_id order by {LATEST_FIRST}"""
TOPICS = """
    select topic_id, name, count(*) as submitted, count(*) filter (is_adopted)
    from filed_motions inner join motions using (motion_id) inner join motion_topics using (motion_id)
    inner join topics using (topic_id)
    where mp_id = $mp_id group by topic_id, name order by submitted desc, topic_id"""
UNATTRIBUTED = f"""
    select count(distinct coalesce(case_id, motion_id)) from motions
    where {IS_UNATTRIBUTED} and {SEATED}"""
ROLL_CALLS = f"""
    select
        count(*) filter (is_held), count(distinct date) filter (is_held), count(vote) filter (is_held),
        count(party_line), count(*) filter (is_mistake and vote != party_line)
    from (
        select
            motions.date, vote, party_line, is_mistake,
            motions.is_roll_call and (vote is not null or {SEATED}) as is_held
        from motions left join (from recorded_votes where mp_id = $mp_id) using (motion_id)
    )"""


def member(db: DuckDBPyConnection, name: str, **selection: Unpack[Selection]) -> MemberRecord:
    """By a name, a part of one, or an id."""
    require_built(db, "mp_own_positions")
    mp_id, name = find_member(db, name)
    selected = select(db, **selection)
    filed = select_within(db, selected, FILED, mp_id=mp_id)
    periods = {period for _, own in filed for period in own}
    [(first_day, last_day)] = select_within(db, selected, "select min(date), max(date) from motions")
    return MemberRecord(
        mp_id,
        name,
        selected,
        first_day,
        last_day,
        [Tenure(*row) for row in db.execute(SEATS, [mp_id]).fetchall()],
        next(map(GapInSeats._make, select_within(db, selected, GAP_IN_SEATS)), None),
        [MemberSuccess(*row) for row in select_within(db, selected, SUCCESS, mp_id=mp_id)],
        select_within(db, selected, UNATTRIBUTED, mp_id=mp_id)[0][0],
        read_motions(db, [motion_id for motion_id, _ in filed]),
        [MemberTopic(*row) for row in select_within(db, selected, TOPICS, mp_id=mp_id)],
        cosigners(db, mp_id, within=selected),
        [position for position in own_positions(db, mp_id) if position.period in periods],
        RollCalls(*select_within(db, selected, ROLL_CALLS, mp_id=mp_id)[0]),
        [vote for vote in reversed(rebellions(db, within=selected)) if vote.mp_id == mp_id],
    )
