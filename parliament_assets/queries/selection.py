"""Which votes a question is about. Every command and method that takes a selection resolves it here."""

from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
from typing import Any, TypedDict, Unpack

from duckdb import DuckDBPyConnection

from parliament_assets.compass.votes import Scope
from parliament_assets.errors import ParliamentError
from parliament_assets.queries import criteria
from parliament_assets.queries.criteria import Criterion
from parliament_assets.queries.names import remark_on_names
from parliament_assets.queries.periods import parse_period
from parliament_assets.queries.phrases import Phrase, joined
from parliament_assets.queries.within import Selected, require_votes

OneOrMore = str | int | Iterable[str | int] | None


class Filters(TypedDict, total=False):
    """A selection apart from its period."""

    words: OneOrMore  # the title or text has all the words of one value
    topic: OneOrMore  # a topic's number or one of its words
    kind: OneOrMore  # motion, amendment, bill or other
    dossier: OneOrMore  # a number, with its chapters, or a part of a title
    submitter: OneOrMore  # the party or member that submitted it first
    signer: OneOrMore  # one that submitted or co-signed it
    advice: OneOrMore  # the cabinet's, such as ontraden
    outcome: OneOrMore  # adopted, rejected, tied or undecided
    roll_call: bool | None  # False for the votes by show of hands
    for_: OneOrMore  # "PVV,SP" is both; ["PVV", "SP"] is either
    against: OneOrMore
    ids: str | Path | Iterable[str | Path] | None  # ids, case numbers or papers; or files of them
    within: Selected | None  # an earlier result of `select`, to use again or to narrow


class Selection(Filters, total=False):
    """Different keywords narrow a selection, and several values for one widen it."""

    window: OneOrMore  # a period, as `parse_period` reads it


CRITERIA: dict[str, Callable[[DuckDBPyConnection, list[Any]], Criterion]] = {
    "words": criteria.with_words,
    "topic": criteria.on_topics,
    "kind": criteria.of_kinds,
    "dossier": criteria.in_dossiers,
    "submitter": criteria.submitted_by,
    "signer": criteria.signed_by,
    "advice": criteria.with_advice,
    "outcome": criteria.with_outcomes,
    "roll_call": criteria.by_roll_call,
    "for_": criteria.supported_by,
    "against": criteria.opposed_by,
    "ids": criteria.with_ids,
}


def select(db: DuckDBPyConnection, **selection: Unpack[Selection]) -> Selected:
    """The votes that meet all of it: how many, and in words. Without any keyword, all votes."""
    if unknown := sorted(selection.keys() - Selection.__annotations__.keys()):
        raise TypeError(f"{unknown[0]!r} is no keyword of a selection: {', '.join(Selection.__annotations__)}.")
    within = selection.pop("within", None)
    given = {name: values for name, value in selection.items() if (values := _listed(name, value))}
    if within and not given:
        return within
    periods = [parse_period(db, text) for text in given.get("window", ())]
    scope, labels = (within.scope, [within.label] * bool(within.label)) if within else (Scope(), [])
    conditions = []
    if periods:
        require_votes(db, periods)
        first_day, last_day = min(one.first_day for one in periods), max(one.last_day for one in periods)
        scope = _narrowed(scope, first_day, last_day)
        labels.insert(0, joined("or", (Phrase("period", period=one.label) for one in periods)))
    if len(periods) > 1:
        conditions.append(" or ".join(f"date between '{one.first_day}' and '{one.last_day}'" for one in periods))
    found = [make(db, given[name]) for name, make in CRITERIA.items() if name in given]
    label = joined("comma", labels + [criterion.label for criterion in found])
    selected = _apply(db, label, scope, conditions, found)
    days = Scope(scope.first_day, scope.last_day)
    parties = dict.fromkeys(party for criterion in found for party in criterion.parties)
    on_names = (remark_on_names(db, party, selected._replace(scope=days)) for party in parties)
    return selected._replace(remarks=(*(within.remarks if within else ()), *selected.remarks, *filter(None, on_names)))


def between(db: DuckDBPyConnection, selected: Selected, first_day: date, last_day: date) -> Selected:
    """Those of them that fall in these days, if any."""
    narrowed = _apply(db, selected.label, _narrowed(selected.scope, first_day, last_day), [], [])
    return narrowed._replace(remarks=selected.remarks)


def _narrowed(scope: Scope, first_day: date, last_day: date) -> Scope:
    return scope._replace(first_day=max(first_day, scope.first_day), last_day=min(last_day, scope.last_day))


def _listed(name: str, value: Any) -> list[Any]:
    if value is None:
        return []
    values = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not values:  # else a filter that found nothing would select everything
        raise ParliamentError(f"The list for {name} is empty. Leave it out to select all votes.")
    kept = (one if isinstance(one, bool | Path) else str(one).encode(errors="replace").decode() for one in values)
    return list(dict.fromkeys(kept))


def _apply(db: DuckDBPyConnection, label: str, scope: Scope, conditions: list[str], found: list[Criterion]) -> Selected:
    """Also counts the votes that might belong, as they fail only criteria on which the source is silent."""
    tests, counts = ["motion_id"], {}
    meets = " and ".join(["true", *(f"meets_{at}" for at in range(len(found)))])
    might = " and ".join(f"(meets_{at} or unknown_{at})" for at in range(len(found)))
    for at, one in enumerate(found):
        tests += [f"({one.condition}) is true as meets_{at}", f"{one.is_unknown} as unknown_{at}"]
        counts[f"unknown_{at} and not meets_{at} and {might}"] = "left_out.remark", {"silence": one.silence}
        if one.caveat:
            tests.append(f"{one.caveat[0]} as caveat_{at}")
            counts[f"caveat_{at} and {meets}"] = "mistakes.remark", {"what": one.caveat[1]}
    is_listed = bool(found or conditions) or scope.motion_ids is not None
    query = f"""
        select
            string_agg(motion_id, chr(10)) filter ({meets} and {is_listed}),
            {", ".join(f"count(*) filter ({condition})" for condition in [meets, *counts])}
        from (
            select {", ".join(tests)} from motions
            where {" and ".join(f"({condition})" for condition in [scope.condition, *conditions])}
        )"""
    parameters = scope.parameters | {name: value for one in found for name, value in one.parameters.items()}
    [(motion_ids, count, *numbers)] = db.execute(query, parameters).fetchall()
    remarks = [remark for one in found for remark in one.remarks]
    remarks += [Phrase(key, count=n, **values) for (key, values), n in zip(counts.values(), numbers, strict=True) if n]
    scope = scope._replace(motion_ids=tuple(motion_ids.split("\n") if motion_ids else ())) if is_listed else scope
    return Selected(label, count, tuple(remarks), scope)
