"""How well each vote has the words of a query."""

import re
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.compass.geometry.choices import Indices, Mask
from parliament_assets.compass.geometry.unit_vectors import Matrix
from parliament_assets.queries.matching import found_in, has, query_reader, read_terms, readings, word_tables
from parliament_assets.queries.motions import LATEST_FIRST
from parliament_assets.queries.within import Selected
from parliament_assets.queries.words.terms import QueryReader, QueryTerm

CREDITS = {"labels": 1, "subject": 1, "names": 0.8, "body": 0.55, "dossier": 0.4}  # for a word, by where it stands
IN_BODY_ON_SUBJECT = 0.75  # for a compound in the text, if a title has its first part: it is no passing mention
IN_COMPOUND = 0.88  # what is left of that inside another word
INDIRECT = 0.85  # and for a synonym, or a compound that is written apart
FIRST_PART, BOTH_PARTS = 0.4, 0.7  # the share of a compound that its parts stand for, wherever they are
REQUEST_WEIGHT = 0.35  # of a word such as verbieden, which says what is asked but not about what
TOGETHER = 0.2  # added if the words stand together
CASE_NUMBER = re.compile(r"\d{4}z\d+")


class Hits(NamedTuple):
    """A row per vote that was searched, the latest first."""

    terms: list[QueryTerm]
    ids: pa.Array
    has_term: Mask  # votes by terms
    has_all: Mask
    is_allowed: Mask  # it has the terms that are no mere words: a party, a number, a kind of motion, a quotation
    shares: Matrix  # of the words' weight, that it has
    scores: Matrix  # from 0 to 1
    subject: str  # the query without such terms and without what is asked; empty if that leaves nothing
    remarks: list[str]

    def motion_ids(self, rows: Indices) -> list[str]:
        return list(self.ids.take(rows).to_pylist())

    def words(self, row: int) -> list[str]:
        return [term.typed for term, is_there in zip(self.terms, self.has_term[row], strict=True) if is_there]


def find_hits(db: DuckDBPyConnection, text: str, selected: Selected) -> Hits:
    with word_tables(db):
        reader = query_reader(db)
        terms = read_terms(reader, text)
        columns = [
            f"{_credit(reader, term)} as credit_{at}, "
            f"if(credit_{at} = 0, {_parts(reader, term)}, 0)::float as part_{at}"
            for at, term in enumerate(terms)
        ]
        found = db.sql(
            f"""with credits as materialized (
                select motion_id, {", ".join(columns)}, {_together(terms)} as together from motion_words
            )
            select credits.*, ({selected.scope.condition}) is true as is_selected,
                submitters[1].party is null as is_unsigned
            from credits join motions using (motion_id) order by {LATEST_FIRST}, motion_id""",
            params=selected.scope.parameters,
        ).to_arrow_table()
    credits, parts = (
        np.column_stack([found[f"{name}_{at}"].to_numpy() for at in range(len(terms))]) for name in ("credit", "part")
    )
    has_term, is_selected = credits > 0, found["is_selected"].to_numpy()
    is_word = np.array([bool(term.literal) for term in terms])
    weights = np.log((len(found) + 2) / (has_term.sum(axis=0) + 1))
    weights *= np.where([term.is_request for term in terms], REQUEST_WEIGHT, 1)
    weights *= is_word if is_word.any() else 1
    weights /= weights.sum()
    scores = (credits + parts * CREDITS["body"]) @ weights + TOGETHER * found["together"].to_numpy()
    subjects = [term for term in terms if term.literal and not term.is_request] or [t for t in terms if t.literal]
    subject_words = [word for term in subjects for word in (term.typed, *term.synonyms)]

    remarks = readings(terms)
    remarks += [_unknown(reader, term) for at, term in enumerate(terms) if term.literal and not has_term[:, at].any()]
    if sum(bool(CASE_NUMBER.fullmatch(term.typed)) for term in terms) > 1:
        remarks.append("A vote must have all the numbers. For any of several, list them with --ids.")
    if any(is_party := [term.is_party for term in terms]):
        might = has_term[:, ~np.array(is_party)].all(axis=1) & is_selected & found["is_unsigned"].to_numpy()
        if count := int(might.sum()):
            remarks.append(f"Left out, because the source names no submitting party: {count:,} that might match.")
    return Hits(
        terms,
        found["motion_id"].combine_chunks(),
        has_term,
        has_term.all(axis=1) & is_selected,
        has_term[:, ~is_word].all(axis=1) & is_selected,
        ((has_term + parts) @ weights).round(6),
        scores / (1 + TOGETHER * (is_word.sum() > 1)),
        text.encode(errors="replace").decode() if subjects == terms else " ".join(subject_words),
        remarks,
    )


def _credit(reader: QueryReader, term: QueryTerm) -> str:
    """By the best column that has it."""
    cases = []
    for column, credit in CREDITS.items():
        if pattern := term.patterns.get(column):
            worth = str(credit)
            if term.parts and column == "body":
                first = reader.word(term.parts[0]).patterns["subject"]
                is_named = " or ".join(found_in(f"motion_words.{title}", first) for title in ("subject", "dossier"))
                worth = f"if({is_named}, {IN_BODY_ON_SUBJECT}, {credit})"
            if term.literal and column != "names":
                worth += f""" * case when {found_in(column, term.alone)} then 1
                    when {found_in(column, term.literal)} then {IN_COMPOUND} else {INDIRECT} end"""
            cases.append(f"when {found_in(f'motion_words.{column}', pattern)} then {worth}")
    return f"(case {' '.join(cases)} else 0 end)::float"


def _parts(reader: QueryReader, term: QueryTerm) -> str:
    """Where a compound is in no motion, those with its first part are the nearest: trein, for treinvertraging."""
    if not term.parts:
        return "0"
    first, last = (has(reader.word(part)) for part in term.parts)
    return f"if({first}, if({last}, {BOTH_PARTS}, {FIRST_PART}), 0)"


def _unknown(reader: QueryReader, term: QueryTerm) -> str:
    alike = [word for word in reader.vocabulary.counts if word[0] == term.typed[0]]
    hint = "".join(f" Did you mean {word}?" for word in get_close_matches(term.typed, alike, n=1, cutoff=0.85))
    return f"No motion has {term.typed!r}.{hint}"


def _together(terms: list[QueryTerm]) -> str:
    """The share of the query's neighbouring words that are neighbours in the motion too, in either order."""
    shares = []
    for (at, one), (other_at, other) in pairwise((at, term) for at, term in enumerate(terms) if term.literal):
        near = "|".join(rf"{a.literal}(?:\S+ ){{0,2}}{b.literal[1:]}" for a, b in ((one, other), (other, one)))
        shares.append(
            f"""case when credit_{at} = 0 or credit_{other_at} = 0 then 0
            when {found_in("subject", near)} then 1 when {found_in("body", near)} then {CREDITS["body"]} else 0 end"""
        )
    return f"(({' + '.join(shares) or 0}) / {len(shares) or 1})::float"
