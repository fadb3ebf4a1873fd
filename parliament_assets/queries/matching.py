"""Which motions have some words. `search` and the selection's `words` both ask here."""

from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.folding import with_any_accents
from parliament_assets.similarity.embedding.ngrams import words_of


def matching_ids(db: DuckDBPyConnection, text: str) -> list[str]:
    """The motion_ids that have all the words, in their title or text."""
    if not (words := list(dict.fromkeys(words_of(text.encode(errors="replace").decode())))):
        raise ParliamentError("Give at least one word of two letters or more to search for.")
    has_all = " and ".join(f"regexp_matches(concat_ws(' ', title, text), ${at + 1})" for at in range(len(words)))
    query = f"select motion_id from motions left join motion_texts using (motion_id) where {has_all} order by 1"
    return [motion_id for (motion_id,) in db.execute(query, list(map(word_pattern, words))).fetchall()]


def word_pattern(word: str) -> str:
    """A long word may be part of a compound, a shorter one its start, and the shortest must stand alone."""
    letters = with_any_accents(word)
    start, end = r"(?:^|[^\pL\pN])", r"(?:s|en)?(?:$|[^\pL\pN])"
    return f"(?i){start if len(word) < 5 else ''}{letters}{end if len(word) < 4 else ''}"
