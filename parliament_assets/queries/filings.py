"""What a member's own motions show: who backs them, and who signs them."""

from typing import NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.compass.lineage import read_lineage
from parliament_assets.errors import ParliamentError
from parliament_assets.queries.members import find_member
from parliament_assets.queries.parties import find_party
from parliament_assets.queries.required import require_built
from parliament_assets.queries.within import Selected, select_within

ALL_YEARS = "period not like 'term%'"  # each motion is in a year and in a term


class OwnPosition(NamedTuple):
    """Where the backers of a member's motions stand, seen from the chamber's middle. It reflects portfolio too."""

    period: str
    mp_id: str
    mp_name: str | None
    party: str | None
    count_motions: int
    count_dossiers: int
    x: float | None  # None with too few motions or dossiers
    x_se: float | None
    y: float | None
    y_se: float | None
    colleagues_x: float | None  # the same for the motions of the rest of their party
    colleagues_y: float | None


class CosigningParty(NamedTuple):
    party: str
    count_motions: int
    count_filed: int


class Cosigner(NamedTuple):
    mp_id: str
    mp_name: str | None
    party: str | None
    count_motions: int
    count_filed: int


class Cosigners(NamedTuple):
    name: str
    parties: list[CosigningParty]  # the most frequent first
    members: list[Cosigner]


def own_positions(
    db: DuckDBPyConnection, member: str | None = None, *, party: str | None = None, period: str | int | None = None
) -> list[OwnPosition]:
    """Per year and then per term, from left to right. A `period` is a year, or a term such as `term-2023`."""
    require_built(db, "mp_own_positions")
    query = f"""
        select {", ".join(OwnPosition._fields)} from mp_own_positions
        where ($1::text is null or mp_id = $1) and ($2::text is null or period = $2)
        order by period, x nulls last, mp_name, mp_id"""
    mp_id = None if member is None else find_member(db, member)[0]
    found = [OwnPosition(*row) for row in db.execute(query, [mp_id, _known_period(db, period)]).fetchall()]
    if party is None:
        return found
    names = read_lineage(db).selves(find_party(db, party), {one.party for one in found if one.party}, "rename")
    return [one for one in found if one.party in names]


def cosigners(
    db: DuckDBPyConnection, member: str, *, period: str | int | None = None, within: Selected | None = None
) -> Cosigners:
    """Who signed the motions that the member filed, in one period or in all years."""
    require_built(db, "mp_cosigners")
    mp_id, name = find_member(db, member)
    own = f"mp_id = $mp_id and if($period::text is null, {ALL_YEARS}, period = $period)"
    filed = f"(select count(*) from (select *, unnest(periods) as period from filed_motions) where {own})"
    parties = f"select party, signed, {filed} from ({cosigning_parties(own)}) order by signed desc, party"
    members = f"""
        select cosigner_id, name, party, signed, {filed} from ({cosigning_members(own)})
        order by signed desc, name, cosigner_id"""
    values = {"mp_id": mp_id, "period": _known_period(db, period)}
    return Cosigners(
        name,
        [CosigningParty(*row) for row in select_within(db, within, parties, **values)],
        [Cosigner(*row) for row in select_within(db, within, members, **values)],
    )


def cosigning_parties(condition: str = ALL_YEARS) -> str:
    """A select of one row per member and party that signed their motions."""
    return f"""
        select mp_id, cosigner_party as party, sum(count_motions) as signed
        from mp_cosigner_parties where {condition} group by all"""


def cosigning_members(condition: str = ALL_YEARS) -> str:
    """A select of one row per member and other member who signed their motions."""
    return f"""
        select
            mp_id, cosigner_id, arg_max(cosigner_name, period) as name, arg_max(cosigner_party, period) as party,
            sum(count_motions) as signed
        from mp_cosigners where {condition} group by all"""


def _known_period(db: DuckDBPyConnection, period: str | int | None) -> str | None:
    if period is None:
        return None
    known = [one for (one,) in db.sql("select distinct unnest(periods) from filed_motions order by all").fetchall()]
    if (label := "-".join(str(period).lower().split())) not in known:
        listed = f"There are some in {', '.join(known)}" if known else "The source names none at all"
        raise ParliamentError(f"No motion with a known submitter falls in the year or term {period!r}. {listed}.")
    return label
