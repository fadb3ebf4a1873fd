"""Which votes are about one and the same motion."""

import json
from collections.abc import Iterable, Sequence

import numpy as np
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.choices import Indices
from parliament_assets.compass.votes import among, packed
from parliament_assets.ingest.texts.titles import replaced_papers

Link = tuple[str, str]  # two motion_ids

SAME_CASE = """
    with cases as (
        select motion_id, unnest(coalesce(case_ids, [coalesce(case_id, case_number)])) as case_key from motions
        where $1::varchar is null or window_id = $1
    ),
    shared as (select case_key, min(motion_id) as first_id from cases group by case_key having count(*) > 1)
    select first_id, motion_id from shared join cases using (case_key)"""

# Dossiers of different years can share a title, so a title stands in for the number only for half a year.
SAME_PAPER = """
    with replacing as (
        select paper->>0 as motion_id, paper->>1 as named_dossier, (paper->>2)::integer as number
        from unnest($1::json::json[]) as given(paper)
    ),
    replaced as (
        select motion_id, date, coalesce(named_dossier, upper(dossier)) as dossier, dossier_title, number
        from replacing join motions using (motion_id)
    ),
    papers as (
        from replaced
        union all select motion_id, date, upper(dossier), dossier_title, paper_number from motions
    )
    select replaced.motion_id, papers.motion_id from replaced join papers using (number, dossier)
    union all
    select replaced.motion_id, papers.motion_id from replaced join papers using (number, dossier_title)
    where (replaced.dossier is null or papers.dossier is null) and abs(replaced.date - papers.date) <= 183"""


def case_links(db: DuckDBPyConnection, window: str | None = None) -> list[Link]:
    """Votes on the same case, such as a tie and the vote that settled it. Of one window, or of all."""
    return db.sql(SAME_CASE, params=[window]).fetchall()


def version_links(db: DuckDBPyConnection, motion_ids: Iterable[str] | None = None) -> list[Link]:
    """Those, and amended motions with the papers that their titles say they replace: all, or those given."""
    titles = db.execute(
        rf"""select motion_id, title from motions
        where regexp_matches(title, '(?i)v\.?v|vervanging|\d\)\.?$') and ($ids is null or {among("ids")})""",
        {"ids": None if motion_ids is None else packed(motion_ids)},
    )
    replacing = [(motion_id, *paper) for motion_id, title in titles.fetchall() for paper in replaced_papers(title)]
    return case_links(db) + db.sql(SAME_PAPER, params=[json.dumps(replacing)]).fetchall()


def group_numbers(motion_ids: Sequence[str], links: Iterable[Link]) -> Indices:
    """One number for all motions that are linked, directly or through others. A query has no time to load SciPy's."""
    group_of: dict[str, set[str]] = {}
    for one, other in links:
        if other not in group_of.get(one, {one}):
            group = group_of.get(one, {one}) | group_of.get(other, {other})
            group_of.update(dict.fromkeys(group, group))
    numbers: dict[str, int] = {}
    leaders = (min(group_of[motion_id]) if motion_id in group_of else motion_id for motion_id in motion_ids)
    return np.array([numbers.setdefault(leader, len(numbers)) for leader in leaders], dtype=np.intp)


def best_per_group(ranked: Indices, groups: Indices) -> Indices:
    """The ranked rows, without those that come after another of their group."""
    return ranked[np.sort(np.unique(groups[ranked], return_index=True)[1])]
