"""Each keyword of a selection, from what a user types to a condition on `motions`. Its values are alternatives."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from parliament_assets.compass.votes import among, packed
from parliament_assets.errors import ParliamentError
from parliament_assets.queries.id_lists import find_listed
from parliament_assets.queries.matching import match_all, readings
from parliament_assets.queries.members import NoSuchMember, find_member
from parliament_assets.queries.names import names_if_given
from parliament_assets.queries.parties import find_party, folded
from parliament_assets.queries.phrases import Phrase, joined
from parliament_assets.queries.topics import find_topic, topics

KINDS = {"motion": "motie", "amendment": "amendement", "bill": "wetsvoorstel", "other": "overig"}
OUTCOMES = {
    "adopted": ("aangenomen", "is_adopted"),
    "rejected": ("verworpen", "not is_adopted"),
    "tied": ("gestaakt", "outcome = 'gestaakt'"),
    "undecided": ("onbeslist", "is_adopted is null and outcome is distinct from 'gestaakt'"),
}
ADVISED_AGAINST = "Ontraden"
ADVICE = {"against": ADVISED_AGAINST, "discouraged": ADVISED_AGAINST, "neutral": "Oordeel Kamer"}


class Criterion(NamedTuple):
    label: str
    condition: str
    parameters: Mapping[str, Any] = {}
    is_unknown: str = "false"  # holds where the source does not say
    silence: str = ""  # that, as a clause
    remarks: tuple[str, ...] = ()
    parties: tuple[str, ...] = ()  # that it names
    caveat: tuple[str, str] | None = None  # a condition, and what to say of the selected votes that meet it


def with_words(db: DuckDBPyConnection, texts: list[str]) -> Criterion:
    found = [match_all(db, text) for text in texts]
    motion_ids = {motion_id for matched, _ in found for motion_id in matched}
    label, remarks = (
        Phrase("label.words", words=_either(map(repr, texts))),
        readings([term for _, terms in found for term in terms]),
    )
    return Criterion(label, among("words"), {"words": packed(motion_ids)}, remarks=tuple(remarks))


def on_topics(db: DuckDBPyConnection, texts: list[str]) -> Criterion:
    topic_ids = [find_topic(db, text) for text in texts]
    known = topics(db)
    names = {topic.topic_id: f"{topic.topic_id} ({topic.name})" for topic in known}
    starts = tuple(folded(text) for text in texts if not text.strip().isdigit())
    others = [
        names[topic.topic_id]
        for topic in known
        if topic.topic_id not in topic_ids and any(folded(word).startswith(starts) for word in topic.words)
    ]
    return Criterion(
        Phrase("label.topic", topics=_either(names[topic_id] for topic_id in topic_ids)),
        "motion_id in (select motion_id from motion_topics where list_contains($topics, topic_id))",
        {"topics": topic_ids},
        remarks=(Phrase("left_out.topics", topics="; ".join(others)),) * bool(others),
    )


def of_kinds(_: DuckDBPyConnection, texts: list[str]) -> Criterion:
    names = {name: kind for kind, dutch in KINDS.items() for name in (kind, f"{kind}s", dutch, f"{dutch}s")}
    names |= {"amendementen": "amendment", "wetsvoorstellen": "bill"}
    kinds = [_one_of(names, text, "a kind of vote. The kinds are") for text in _split(texts)]
    label = Phrase("label.kind", kinds=_either(Phrase(f"kind.{kind}") for kind in kinds))
    return Criterion(label, "list_contains($kinds, kind)", {"kinds": kinds}, "kind is null", Phrase("left_out.kind"))


def with_outcomes(_: DuckDBPyConnection, texts: list[str]) -> Criterion:
    names = {name: outcome for outcome, (dutch, _) in OUTCOMES.items() for name in (outcome, dutch)}
    outcomes = [_one_of(names, text, "an outcome. Choose") for text in _split(texts)]
    label = _either(Phrase(f"outcome.{outcome}") for outcome in outcomes)
    return Criterion(label, " or ".join(f"({OUTCOMES[outcome][1]})" for outcome in outcomes))


def by_roll_call(_: DuckDBPyConnection, values: list[Any]) -> Criterion:
    if values not in ([True], [False]):
        raise ParliamentError("roll_call is True, False or None.")
    if values[0]:
        return Criterion(Phrase("label.roll_call"), "is_roll_call")
    return Criterion(Phrase("label.show_of_hands"), "not is_roll_call")


def with_advice(db: DuckDBPyConnection, texts: list[str]) -> Criterion:
    """In the source's words. "Ontraden, tenzij gewijzigd" is another advice than "Ontraden"."""
    query = "select distinct cabinet_advice from motions where cabinet_advice is not null order by all"
    names = ADVICE | {folded(one): one for one in (*ADVICE.values(), *(row[0] for row in db.sql(query).fetchall()))}
    advice = [_one_of(names, text, "an advice of the cabinet. Choose") for text in texts]
    return Criterion(
        Phrase("label.advice", advice=_either(map(repr, advice))),
        "list_contains($advice, lower(cabinet_advice))",
        {"advice": [one.lower() for one in advice]},
        "cabinet_advice is null",
        Phrase("left_out.advice"),
    )


def in_dossiers(db: DuckDBPyConnection, texts: list[str]) -> Criterion:
    """A number takes in its chapters, as 36600 does 36600-XIV. Anything else is looked for in the dossier's title."""
    labels, conditions, parameters, gaps = [], [], {}, []
    for at, text in enumerate(part for one in texts for part in re.split(r",\s*(?=\d{2}\s?\d{3})", one)):
        number = re.fullmatch(r"(\d{2})[ .]?(\d{3})(?:[ -]+([\w()-]+))?", text.strip())
        if number:
            value = f"{number[1]}{number[2]}{f'-{number[3].upper()}' if number[3] else ''}"
            numbers = "list_append([link.dossier for link in dossier_links], dossier)"
            condition = f"list_bool_or([starts_with(upper(one) || '-', $dossier_{at} || '-') for one in {numbers}])"
        else:
            value = " ".join(text.split())
            condition = f"contains(lower(strip_accents(dossier_title)), lower(strip_accents($dossier_{at})))"
        query = f"select 1 from motions where {condition} limit 1"
        if not (value and db.execute(query, {f"dossier_{at}": value}).fetchall()):
            raise ParliamentError(
                f"No vote is known in the dossier {text!r}. Give its number, such as 36600 or 36600-XIV, without "
                "that of a paper, or a part of its title."
            )
        labels.append(value if number else Phrase("label.dossier_title", words=repr(value)))
        conditions.append(condition)
        gaps.append("dossier is null" if number else "dossier_title is null")
        parameters[f"dossier_{at}"] = value
    silence = Phrase("left_out.dossier_number" if "dossier is null" in gaps else "left_out.dossier_title")
    label = Phrase("label.dossier", dossiers=_either(labels))
    return Criterion(label, " or ".join(conditions), parameters, f"({' or '.join(gaps)})", silence)


def submitted_by(db: DuckDBPyConnection, texts: list[str]) -> Criterion:
    return _by_signature(db, texts, "submitter", "one.is_first")


def signed_by(db: DuckDBPyConnection, texts: list[str]) -> Criterion:
    return _by_signature(db, texts, "signer", "true")


def _by_signature(db: DuckDBPyConnection, texts: list[str], key: str, role: str) -> Criterion:
    parties: list[str] = []
    members: dict[str, str] = {}
    for text in texts:
        party, member = _party_or_member(db, text)
        parties += [party] if party else []
        members.update([member] if member else [])
    is_named = f"list_contains(${key}_parties::varchar[], one.party) or list_contains(${key}s::varchar[], one.mp_id)"
    return Criterion(
        Phrase(f"label.{key}", names=_either([*parties, *members.values()])),
        f"list_bool_or([{role} and ({is_named}) for one in submitters])",
        {f"{key}_parties": [n for one in parties for n in names_if_given(db, one) or ()], f"{key}s": list(members)},
        "submitters[1] is null",
        Phrase("left_out.submitter"),
        parties=tuple(parties),
    )


def _party_or_member(db: DuckDBPyConnection, text: str) -> tuple[str | None, tuple[str, str] | None]:
    """A member who sat alone gave their surname to a party. It stands for the member, in whichever party."""
    try:
        party = find_party(db, text)
    except ParliamentError as no_party:
        try:
            return None, find_member(db, text)
        except NoSuchMember as no_member:
            raise ParliamentError(f"{no_member} {no_party}") from None
    with suppress(ParliamentError):
        if folded((member := find_member(db, text))[1]).endswith(folded(text)):
            return None, member
    return party, None


def supported_by(db: DuckDBPyConnection, texts: list[str]) -> Criterion:
    return _by_vote(db, texts, "for", "voor")


def opposed_by(db: DuckDBPyConnection, texts: list[str]) -> Criterion:
    return _by_vote(db, texts, "against", "tegen")


def _by_vote(db: DuckDBPyConnection, texts: list[str], side: str, vote: str) -> Criterion:
    """All parties of one value voted so. A vote that was declared a mistake stands, and so counts."""
    groups = [list(dict.fromkeys(find_party(db, name) for name in _split([text]))) for text in texts]
    parties = list(dict.fromkeys(party for group in groups for party in group))
    voted = {
        party: f"motion_id in (select motion_id from party_votes where vote = '{vote}' and party in ${side}_{at})"
        for at, party in enumerate(parties)
    }
    is_named = " or ".join(f"party in ${side}_{at}" for at in range(len(parties)))
    labels = (
        Phrase("brackets", text=joined("and", group)) if len(group) > 1 and len(groups) > 1 else joined("and", group)
        for group in groups
    )
    return Criterion(
        Phrase(f"label.{side}", parties=_either(labels)),
        " or ".join(f"({' and '.join(voted[party] for party in group)})" for group in groups),
        {f"{side}_{at}": names_if_given(db, party) for at, party in enumerate(parties)},
        parties=tuple(parties),
        caveat=(
            f"motion_id in (select motion_id from party_votes where is_mistake and vote = '{vote}' and ({is_named}))",
            Phrase(f"mistakes.{side}", parties=_either(parties)),
        ),
    )


def with_ids(db: DuckDBPyConnection, values: list[str | Path]) -> Criterion:
    label, motion_ids, remarks = find_listed(db, values)
    return Criterion(label, among("ids"), {"ids": packed(motion_ids)}, remarks=tuple(remarks))


def _one_of(names: dict[str, str], text: str, what: str) -> str:
    if (found := names.get(folded(text))) is None:
        choices = (repr(name) if " " in name else name for name in dict.fromkeys(names.values()))
        raise ParliamentError(f"{text!r} is not {what} {', '.join(choices)}.")
    return found


def _split(texts: list[str]) -> list[str]:
    """At commas. A value without anything in it stays, to be refused."""
    return [part for text in texts for part in [one.strip() for one in text.split(",") if one.strip()] or [text]]


def _either(labels: Iterable[str]) -> str:
    return joined("or", labels)
