"""A user's own list of votes: ids, case numbers or papers, given as such or in a file."""

import csv
import io
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import orjson
from duckdb import DuckDBPyConnection

from parliament_assets.compass.votes import packed
from parliament_assets.errors import ParliamentError
from parliament_assets.queries.motions import plain_name
from parliament_assets.queries.parties import folded
from parliament_assets.queries.phrases import Phrase, joined

HEADINGS = ("motionid", "casenumber", "zaaknummer", "paper", "kamerstuk")  # folded; the most exact first
PATTERNS = (  # the most exact first
    r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
    r"\d{4}Z\d{5}",
    r"\d{4}D\d{5}",
    r"\d\d ?\d{3}(?:[ -](?:[IVXL]+[AB]?|[A-Z]|\d\d|\(R\d+\)))?(?:-|,? ?nr\.? ?)\d+",  # 36658-6; 36 600-XIV, nr. 12
)
NAME = re.compile(rf"(?<![0-9a-z])(?:{'|'.join(f'({pattern})' for pattern in PATTERNS)})(?![0-9a-z])", re.IGNORECASE)
FILE_SUFFIXES = (".txt", ".csv", ".tsv", ".json")  # by which a string is taken for a path
MOST_QUOTED = 5
STANDARD_INPUT = Path("-")


class Listed(NamedTuple):
    label: str
    motion_ids: set[str]
    remarks: list[str]


def find_listed(db: DuckDBPyConnection, values: list[str | Path]) -> Listed:
    """A case number or a paper stands for every vote on it. One without any is reported."""
    values = [Path(value) if str(value).lower().endswith(FILE_SUFFIXES) else value for value in values]
    lists: dict[str, list[str]] = {}
    for value in values:
        lists.setdefault(_label(value), []).extend(read_names(value) if isinstance(value, Path) else [value])
    motion_ids: set[str] = set()
    remarks: list[str] = []
    for label, names in lists.items():
        found = votes_named(db, names)
        missing = [name for name, votes in found.items() if not votes]
        if len(missing) == len(found):
            raise ParliamentError(f"No vote in the warehouse is listed in {label}, which has {quoted(missing)}.")
        if missing:
            remarks.append(
                Phrase("left_out.unlisted", count=len(missing), total=len(found), source=label, names=quoted(missing))
            )
        motion_ids.update(*found.values())
    return Listed(Phrase("label.listed", lists=joined("or", lists)), motion_ids, remarks)


def votes_named(db: DuckDBPyConnection, names: list[str]) -> dict[str, list[str]]:
    """For each different name, in the order given, the ids of its votes from first to last."""
    spelled = {plain_name(name): name for name in names}
    query = """
        select lower(name), list(motion_id order by date, day_order) from (
            select motion_id, date, day_order, unnest(
                list_concat([motion_id, case_id, case_number, document_number, paper], case_ids, case_numbers, papers)
            ) as name
            from motions
        ) where lower(name) in (select unnest(string_split($1, chr(10)))) group by 1"""
    found = dict(db.execute(query, [packed(spelled)]).fetchall())
    return {name: found.get(plain, []) for plain, name in spelled.items()}


def quoted(names: list[str]) -> str:
    """The first few, for a message."""
    first = ", ".join(repr(name[:40]) for name in names[:MOST_QUOTED])
    return Phrase("left_out.and_more", names=first) if len(names) > MOST_QUOTED else first


def _label(value: str | Path) -> str:
    if not isinstance(value, Path):
        return Phrase("label.ids_given")
    return Phrase("label.standard_input") if value == STANDARD_INPUT else value.name


def read_names(path: Path) -> list[str]:
    """The column with a known heading, else the ids, case numbers or papers on each line."""
    try:
        data = sys.stdin.buffer.read() if path == STANDARD_INPUT else path.read_bytes()
    except OSError as error:
        raise ParliamentError(f"The list of ids {path} cannot be read: {error.strerror}.") from None
    # The names are ASCII, so of all encodings only UTF-16 spells them differently.
    text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig", errors="replace")
    if "\0" in text:
        raise ParliamentError(f"{_label(path)} is no text file. Save a workbook as CSV.")
    text = re.sub("[\u2010-\u2015]", "-", text.replace("\xa0", " "))
    if not (names := _under_heading(text) or [name for line in text.splitlines() for name in _in_line(line)]):
        raise ParliamentError(
            f"{_label(path)} lists no vote. Write an id, a case number (2025Z17510) or a paper (36658-6) on each "
            "line, or head a column motion_id or case_number."
        )
    return names


def _in_line(line: str) -> list[str]:
    """Among other text only the most exact kind counts, and one paper: a title may name the one that it replaces."""
    if not (matches := list(NAME.finditer(line))):
        return [line.strip()] if re.search(r"\d{5}|\d{3}[Zz]\d", line) else []  # mistyped, and so to be reported
    if not any(map(str.isalpha, NAME.sub("", line))):
        return [match[0] for match in matches]
    kind = min(match.lastindex or 0 for match in matches)
    return [match[0] for match in matches if match.lastindex == kind][: 1 if kind == len(PATTERNS) else None]


def _under_heading(text: str) -> list[str]:
    """Other columns may name other votes, as a title does that says which paper it replaces."""
    with suppress(orjson.JSONDecodeError, TypeError, KeyError):
        return [str(row["motion_id"]) for row in orjson.loads(text)]
    for delimiter in ",;\t|":
        with suppress(csv.Error):
            rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
            for row in rows:
                header = [folded(cell) for cell in row]
                if columns := [header.index(heading) for heading in HEADINGS if heading in header]:
                    filled = ([one[at].strip() for at in columns if one[at:] and one[at].strip()] for one in rows)
                    return [cells[0] for cells in filled if cells and folded(cells[0])]
                if any(map(NAME.search, row)):
                    break
    return []
