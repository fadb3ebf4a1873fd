"""The selects of `parliament week` and `parliament member`, by the names under which the site's own read them."""

from parliament_assets.queries import filings, member_record, members, votes, week
from parliament_assets.queries.majorities import OUTCOME_COUNTS

COMMAND_SELECTS = {
    "week_votes": week.WEEK_VOTES,
    "week_cabinets": week.WEEK_CABINETS,
    "week_outcomes": f"""
        select {week.WEEK_OF_DATE} as week, {OUTCOME_COUNTS}, {week.CLOSE_MARGIN} as close_margin
        from motions group by week""",
    "declared_mistakes": votes.MISTAKES,
    "known_members": members.MEMBERS,
    "member_seats": member_record.SEATS,
    "days_without_seats": member_record.GAP_IN_SEATS,
    "member_success": member_record.SUCCESS,
    "member_topics": member_record.TOPICS,
    "member_unattributed": member_record.UNATTRIBUTED,
    "member_roll_calls": member_record.ROLL_CALLS,
    "cosigning_parties": filings.cosigning_parties(),
    "cosigning_members": filings.cosigning_members(),
}
