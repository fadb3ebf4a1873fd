"""The votes of a selection with how each party voted."""

from datetime import date
from typing import Any, NamedTuple, Unpack

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.compass.votes import Scope, numbered, packed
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


class VoteColumns(NamedTuple):
    """A `VoteList` by column, which is what a file needs."""

    selected: Selected
    facts: dict[str, list[Any]]  # by field of ListedVote, up to `mistakes`
    mistakes: dict[int, list[str]]  # by row, where there are any
    divided: dict[int, list[str]]
    cast: dict[str, list[str | None]]  # by party, from left to right

    def vote(self, row: int) -> ListedVote:
        facts = [column[row] for column in self.facts.values()]
        cast = {party: vote for party, column in self.cast.items() if (vote := column[row])}
        return ListedVote._make((*facts, self.mistakes.get(row, []), self.divided.get(row, []), cast))


FACTS = ListedVote._fields[: ListedVote._fields.index("mistakes")]
CAST = ("voor", "tegen", "afwezig", "verdeeld")


def votes(db: DuckDBPyConnection, *, limit: int | None = None, **selection: Unpack[Selection]) -> VoteList:
    """The latest first."""
    found = vote_columns(db, select(db, **selection), limit)
    return VoteList(found.selected, list(found.cast), list(map(found.vote, range(len(found.facts["motion_id"])))))


def vote_columns(db: DuckDBPyConnection, selected: Selected, limit: int | None) -> VoteColumns:
    is_cut = check_limit(limit) < selected.count_votes
    cut = f"order by {LATEST_FIRST} limit {check_limit(limit)}" if is_cut else ""
    query = f"""
        select
            motions.date, case_number, paper, kind, title, coalesce(mp_name, submitters[1].name) as submitter,
            submitters[1].party as submitter_party, cabinet_advice, outcome, count_for, count_against,
            motions.seats_for, motions.seats_against, differs_from_declared is true as differs_from_declared,
            contradicts_tally is true as contradicts_tally, is_roll_call, motion_id, url
        from (from motions where {selected.scope.condition} {cut}) as motions
        left join motion_controversy using (motion_id)
        left join mp_names on mp_id = submitters[1].mp_id
        order by {LATEST_FIRST}"""
    arrays = db.execute(query, selected.scope.parameters).fetchnumpy()
    arrays["date"] = arrays["date"].astype("datetime64[D]")
    facts = {name: arrays.pop(name).tolist() for name in FACTS}
    if not (motion_ids := facts["motion_id"]):
        return VoteColumns(selected, facts, {}, {}, {})
    listed = Scope(facts["date"][-1], facts["date"][0], tuple(motion_ids))
    names = _columns(db, listed if is_cut else selected.scope)
    cast, mistakes, divided = _cast(db, listed, names)
    for row, member, party in _members_mistakes(db, listed):
        mistakes.setdefault(row, []).append(f"{member} ({names.get(party, party)})")
    return VoteColumns(selected, facts, mistakes, divided, cast)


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


def _cast(
    db: DuckDBPyConnection, listed: Scope, names: dict[str, str]
) -> tuple[dict[str, list[str | None]], dict[int, list[str]], dict[int, list[str]]]:
    """Each party's column, and by row the parties that declared a mistake and those that were divided."""
    voted = sorted(names)
    cases = " ".join(f"when '{vote}' then {code}" for code, vote in enumerate(CAST, 1))
    query = f"""
        select
            row, name::smallint as name, (case vote {cases} else 0 end)::tinyint as code,
            is_mistake is true as is_mistake, (seats_for > 0 and seats_against > 0) is true as is_divided
        from party_votes
        inner join {numbered("$names", "party", "name")} using (party)
        inner join {numbered("$motion_ids", "motion_id", "row")} using (motion_id)
        where date between $first_day and $last_day"""
    cells = db.execute(query, listed.parameters | {"names": packed(voted)}).fetchnumpy()
    parties = list(dict.fromkeys(names.values()))
    codes = np.zeros((len(parties), len(listed.motion_ids or ())), np.int8)
    places = np.array([parties.index(names[name]) for name in voted], np.int16)
    codes[places[cells["name"]], cells["row"]] = cells["code"]

    def marked(flag: str) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        for name, row in sorted(zip(*(cells[key][cells[flag]].tolist() for key in ("name", "row")), strict=True)):
            found.setdefault(row, []).append(names[voted[name]])
        return found

    words = np.array([None, *CAST], dtype=object)
    cast = {party: words[column].tolist() for party, column in zip(parties, codes, strict=True)}
    return cast, marked("is_mistake"), marked("is_divided")


def _members_mistakes(db: DuckDBPyConnection, listed: Scope) -> list[tuple[int, str, str]]:
    """Row, member and party, where it was not the whole party's."""
    query = f"""
        select row, coalesce(mp_name, 'a member'), party from recorded_votes
        anti join (from party_votes where is_mistake) using (motion_id, party)
        inner join {numbered("$motion_ids", "motion_id", "row")} using (motion_id)
        where is_mistake and date between $first_day and $last_day
        order by row, party, mp_name"""
    return db.execute(query, listed.parameters).fetchall()
