"""Which motions have some words. `search` and the selection's `words` both ask here."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from duckdb import DuckDBPyConnection

from parliament_assets.compass.lineage import read_lineage
from parliament_assets.errors import ParliamentError
from parliament_assets.queries.parties import party_spellings, voting_parties
from parliament_assets.queries.phrases import Phrase
from parliament_assets.queries.words.terms import QueryReader, QueryTerm, in_words
from parliament_assets.queries.words.vocabulary import SearchVocabulary
from parliament_assets.warehouse.reading import sql_string
from parliament_assets.warehouse.tables import TABLES

WORD_TABLES = ("motion_words", "window_words")
VOCABULARY = "select word, sum(count_motions)::integer as count_motions from window_words group by word"


def matching_ids(db: DuckDBPyConnection, text: str) -> list[str]:
    """The motion_ids that have all the words."""
    return match_all(db, text)[0]


def match_all(db: DuckDBPyConnection, text: str) -> tuple[list[str], list[QueryTerm]]:
    """Those ids, and how the words were read."""
    with word_tables(db):
        terms = read_terms(query_reader(db), text)
        query = f"select motion_id from motion_words where {' and '.join(map(has, terms))} order by 1"
        return [motion_id for (motion_id,) in db.sql(query).fetchall()], terms


def read_terms(reader: QueryReader, text: str) -> list[QueryTerm]:
    if not (terms := reader.terms(text.encode(errors="replace").decode())):
        raise ParliamentError("Give at least one word of two letters or more to search for.")
    return terms


def has(term: QueryTerm) -> str:
    """A condition on `motion_words`."""
    return f"({' or '.join(found_in(column, pattern) for column, pattern in term.patterns.items())})"


def found_in(column: str, pattern: str) -> str:
    return f"regexp_matches({column}, {sql_string(pattern)})"


def readings(terms: Sequence[QueryTerm]) -> list[str]:
    """What was looked for besides the words as typed, as sentences."""
    sentences: list[str] = []
    for term in terms:
        if term.meaning:
            sentences.append(Phrase("reading.meaning", typed=repr(term.typed), meaning=term.meaning))
        elif term.parts:
            near = Phrase("reading.near", first=repr(term.parts[0]), second=repr(term.parts[1]))
            sentences.append(Phrase("reading.also", typed=repr(term.typed), words=near))
        elif term.synonyms:
            sentences.append(Phrase("reading.also", typed=repr(term.typed), words=", ".join(map(repr, term.synonyms))))
    return sentences


def query_reader(db: DuckDBPyConnection) -> QueryReader:
    """Within `word_tables`."""
    [(count,)] = db.sql("select count(*) from motion_words").fetchall()
    return QueryReader(SearchVocabulary(dict(db.sql(VOCABULARY).fetchall()), count), parties_by_words(db))


def parties_by_words(db: DuckDBPyConnection) -> dict[str, list[str]]:
    """For each way to name a party, the names that it has had. A member who sat alone is found by name instead."""
    voted = voting_parties(db)
    members = "".join(f" {in_words(name or '')}," for (name,) in db.sql("select mp_name from mp_names").fetchall())
    lineage = read_lineage(db)
    names = {party: lineage.selves(party, voted) for party in voted}
    spelled = {in_words(spelling): party for spelling, party in party_spellings(db, voted).items()}
    return {
        words: names[party]
        for words, party in sorted(spelled.items())
        if party in names and f" {words}," not in members
    }


@contextmanager
def word_tables(db: DuckDBPyConnection) -> Iterator[None]:
    """Where no run has stored them yet, they are made for the while. The connection may be read-only."""
    is_table = "select 1 from duckdb_tables() where table_name = 'window_words'"
    is_filled = "select 1 from window_words where (select count(*) from motion_words) = (select count(*) from motions)"
    if db.sql(is_table).fetchall() and db.sql(is_filled).limit(1).fetchall():
        yield
        return
    try:
        for name in WORD_TABLES:
            every_window = re.sub(r"list_contains\(\$windows, [\w.]+\)", "true", TABLES[name].query or "")
            db.execute(f"create temporary table {name} as {every_window}")
        yield
    finally:
        db.execute("".join(f"drop table if exists temp.{name};" for name in WORD_TABLES))
