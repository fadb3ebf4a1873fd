"""Tables that would pass for a row per actor and a column per vote, and give positions that mean nothing."""

from itertools import combinations

from parliament_assets.compass.scaling.coding import Coding, Meaning, code_of
from parliament_assets.compass.scaling.columns import Header
from parliament_assets.compass.scaling.layouts import ACTOR_IDS, ACTOR_NAMES, CHOICES, GROUPS, VOTE_IDS
from parliament_assets.compass.scaling.wide_columns import SheetColumn
from parliament_assets.errors import ParliamentError

FEW_VOTES = 8  # a table with more columns of votes is what it seems
MANY_ACTORS = 10  # among fewer, a pattern may be chance
MOST_COLUMNS, SAMPLE_ROWS = 30, 20_000  # in which to look for the actor and the vote
DISTINCT_PAIRS = 0.95


def refuse_long(header: Header, votes: list[SheetColumn], others: list[SheetColumn]) -> None:
    """Two columns whose values recur, but not in the same pair, are an actor and a vote."""
    if len(votes) > FEW_VOTES or (len(votes) > 1 and len(votes[0].cells) < MANY_ACTORS):
        return
    recurring = [column for column in others if 2 <= len(column.counts) <= len(column.cells) / 2][:MOST_COLUMNS]
    pairs = [pair for pair in combinations(recurring, 2) if _tells_rows_apart(*pair)]
    if not pairs:
        return
    pair = min(pairs, key=lambda pair: len(pair[0].counts) * len(pair[1].counts))
    actors, ids = header.having(f"{ACTOR_IDS} {ACTOR_NAMES} {GROUPS}"), header.having(VOTE_IDS)
    actor, vote = sorted(pair, key=lambda column: (column.at not in actors, column.at in ids, _has_digits(column)))
    named = header.having(CHOICES)
    candidates = [column for column in (*votes, *recurring) if len(column.counts) > 1 and column not in pair]
    if not candidates:
        return
    choice = min(candidates, key=lambda column: (column.at not in named, column not in votes, -_variety(column, votes)))
    raise ParliamentError(
        f"It seems to have a row per actor and vote, but the header does not say which column is which. If "
        f"{header.describe(actor.at)} names the actors, {header.describe(vote.at)} the votes and "
        f"{header.describe(choice.at)} the choices, add --actor {header.argument(actor.at)} "
        f"--vote {header.argument(vote.at)} --choice {header.argument(choice.at)}. "
        "If each row is an actor, name their column with --actor alone."
    )


def refuse_one_roll_call(header: Header, votes: list[SheetColumn], others: list[SheetColumn], coding: Coding) -> None:
    if len(votes) > FEW_VOTES:
        return
    if answers := _answers_by_heading(header, [*votes, *others], coding) or _answers_by_pattern(votes, coding):
        raise ParliamentError(
            f"It is the sheet of one roll call, with a column per answer: {header.describe(*answers)}. "
            "One vote gives no positions. Take a file with many votes, each in one column or with a row per actor."
        )
    cast = [column for column in votes if column.count_choices]
    headed = [
        column
        for column in cast
        if column.at in header.having(CHOICES) and sum(other.key.startswith(column.key) for other in cast) == 1
    ]
    if only := cast if len(cast) == 1 else headed:
        ids = [column for column in others if column.at in header.having(VOTE_IDS) and len(column.counts) > 1]
        if ids and len(ids[0].counts) <= len(ids[0].cells) / 2:
            raise ParliamentError(
                f"It has several votes, by {header.describe(ids[0].at)}, but no column is known to name who voted. "
                "Add one, or name it with --actor."
            )
        raise ParliamentError(
            f"It is the sheet of one roll call, in {header.describe(only[0].at)}, and one vote gives no positions. "
            "If it has a row per actor and vote, name its --actor, --vote and --choice."
        )


def refuse_transposed(header: Header, others: list[SheetColumn]) -> None:
    """The votes would be placed as if they were actors."""
    of_actors, ids = header.having(f"{ACTOR_IDS} {GROUPS}"), header.having(f"{VOTE_IDS} vote")
    if any(column.at in of_actors and len(column.counts) > len(column.cells) / 2 for column in others):
        return
    texts = [column for column in others if not "".join(column.counts).isdecimal()]
    named = [column for column in others if column.at in ids]
    if named := named or [column for column in texts[:1] if column.at in header.having("date datum title titel")]:
        raise ParliamentError(
            f"It seems to have a row per vote and a column per actor, going by {header.describe(named[0].at)}. "
            "If so, add --transpose. If the rows are actors, name their column with --actor."
        )


def _tells_rows_apart(one: SheetColumn, other: SheetColumn) -> bool:
    pairs = list(zip(one.cells[:SAMPLE_ROWS], other.cells, strict=False))
    return len(set(pairs)) >= DISTINCT_PAIRS * len(pairs)


def _has_digits(column: SheetColumn) -> bool:
    return all(any(map(str.isdecimal, cell)) for cell in column.counts)


def _variety(column: SheetColumn, votes: list[SheetColumn]) -> int:
    """Among columns of codes, a flag is the more lopsided; among the others, choices have the fewest values."""
    return -max(column.counts.values()) if column in votes else -len(column.counts)


def _answers_by_heading(header: Header, columns: list[SheetColumn], coding: Coding) -> list[int]:
    """Headed yes and no, and never both ticked."""
    words = {coding.meaning(header.headings[column.at]): column for column in columns if column.key[1:].isalpha()}
    if not ((yes := words.get(Meaning.YES)) and (no := words.get(Meaning.NO))):
        return []
    unticked = (Meaning.ZERO, Meaning.NO, Meaning.ABSENT)
    pairs = set(zip(yes.cells, no.cells, strict=True))
    is_exclusive = sum(not any(coding.meaning(cell) in unticked for cell in pair) for pair in pairs) <= 1  # the totals
    return [yes.at, no.at] if is_exclusive else []


def _answers_by_pattern(votes: list[SheetColumn], coding: Coding) -> list[int]:
    """Of 0 and 1, with no more than one 1 in a row."""
    varying = [column for column in votes if len(column.counts) > 1]
    if len(varying) < 2 or len(varying[0].cells) < MANY_ACTORS:
        return []
    if any(code_of(cell) not in ("0", "1", "", "true", "false") for column in varying for cell in column.counts):
        return []
    rows = set(zip(*(column.cells for column in varying), strict=True))
    is_exclusive = all(sum(coding.meaning(cell) is Meaning.YES for cell in row) <= 1 for row in rows)
    return [column.at for column in varying] if is_exclusive else []
