"""The Tweede Kamer since 2008, from the files in data/. Each of their rows names its source.

Colours, `side` and `pole` are this project's own choice.
"""

import csv
from functools import cache
from importlib.resources import files
from typing import TypeVar

from pydantic import TypeAdapter

from parliament_assets.chamber.model import CabinetParty, Chamber, Election, Party, Spelling, Succession

Fact = TypeVar("Fact")


@cache
def tweede_kamer() -> Chamber:
    return Chamber(
        name="Tweede Kamer",
        is_fictional=False,
        parties=_read("parties", Party),
        spellings={row.spelling: row.party for row in _read("spellings", Spelling)},
        party_lineage=_read("party_lineage", Succession),
        cabinet_parties=_read("cabinet_parties", CabinetParty),
        elections=_read("elections", Election),
    )


def _read(name: str, fact: type[Fact]) -> list[Fact]:
    lines = (files("parliament_assets.chamber") / "data" / f"{name}.csv").read_text(encoding="utf-8").splitlines()
    validate = TypeAdapter(fact).validate_python
    return [validate({column: cell or None for column, cell in row.items()}) for row in csv.DictReader(lines)]
