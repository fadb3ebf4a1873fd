"""What a cell says: for, against or no vote."""

import math
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from enum import Enum
from functools import lru_cache

from parliament_assets.compass.scaling.wording import listed
from parliament_assets.errors import ParliamentError


class Meaning(Enum):
    YES = "for"
    NO = "against"
    ABSENT = "no vote"
    ZERO = "0"  # against in a file of 1 and 0, but often no vote beside -1


Codes = Mapping[Meaning, str]  # lists with commas
USUAL: Codes = {
    Meaning.YES: "1,voor,yea,yes,aye,ja,for,y,true,waar,agree",
    Meaning.NO: "-1,tegen,nay,no,nee,nein,against,n,false,onwaar,disagree",
    Meaning.ZERO: "0",
    Meaning.ABSENT: (
        ",na,n/a,#n/a,#n/b,<na>,nan,null,none,\\n,nvt,n.v.t.,-,--,—,.,?,absent,afwezig,niet deelgenomen,not voting,"
        "did not vote,did_not_vote,nv,present,abstain,abstained,abstention,onthouding,onthouden,enthaltung,verdeeld"
    ),
}
VALUES = {Meaning.YES: 1.0, Meaning.NO: -1.0, Meaning.ZERO: -1.0, Meaning.ABSENT: math.nan}


@lru_cache(1 << 12)
def code_of(cell: str) -> str:
    """One spelling for ' Voor' and 'VOOR', and for '+1', '1.0' and '1,00'."""
    code = " ".join(unicodedata.normalize("NFKC", cell).casefold().split()).replace("−", "-").replace("–", "-")
    try:
        number = float(code.replace(",", "."))
    except ValueError:
        return code
    return str(int(number)) if number.is_integer() else code


class Coding:
    """The usual codes, and over them the user's own, each given as a list with commas."""

    def __init__(self, yes: Iterable[str] = (), no: Iterable[str] = (), absent: Iterable[str] = ()) -> None:
        self._own: dict[str, Meaning] = {}
        for meaning, lists in {Meaning.YES: yes, Meaning.NO: no, Meaning.ABSENT: absent}.items():
            # A list also counts whole, for a code such as 'Yes, by proxy'.
            for code in (code_of(cell) for codes in lists for cell in (codes, *codes.split(",")) if cell):
                if (first := self._own.setdefault(code, meaning)) is not meaning:
                    raise ParliamentError(f"{code!r} cannot mean both {first.value!r} and {meaning.value!r}.")
        self._meanings = _by_code(USUAL) | self._own

    def with_codes(self, published: Codes) -> "Coding":
        """A publisher's codes go before the usual ones, and after the user's."""
        coding = copy(self)
        coding._meanings = self._meanings | _by_code(published) | self._own
        return coding

    def meaning(self, cell: str) -> Meaning | None:
        return self._meanings.get(code_of(cell))

    def is_choice(self, cell: str) -> bool:
        return self.meaning(cell) not in (None, Meaning.ABSENT)

    def decode(
        self, cells: Iterable[str], place: Callable[[str], str], other_remedy: Callable[[str], str] = lambda _: ""
    ) -> dict[str, Meaning]:
        """Of each distinct cell. One that is unknown or ambiguous is an error; `place` says where it first stands."""
        found = {cell: self.meaning(cell) for cell in cells}
        if unknown := [cell for cell, meaning in found.items() if not meaning]:
            others = sorted({code_of(cell) for cell in unknown} - {code_of(unknown[0])})
            raise ParliamentError(
                f"{unknown[0][:60]!r} on {place(unknown[0])}, is no known vote"
                + (f", nor is {listed(others, 'or')}" if others else "")
                + f". Say what it means with --yes, --no or --absent{other_remedy(unknown[0])}."
            )
        meanings = {cell: meaning for cell, meaning in found.items() if meaning}
        first = {meaning: cell for cell, meaning in reversed(meanings.items())}
        if (zero := first.get(Meaning.ZERO)) and (no := first.get(Meaning.NO)):
            raise ParliamentError(
                f"There is {zero!r} on {place(zero)}, and also {no!r} on {place(no)}, "
                "so 0 could mean against or no vote. Add --absent 0 or --no 0."
            )
        return meanings


def legend(meanings: Mapping[str, Meaning]) -> str:
    codes: dict[Meaning, set[str]] = {Meaning.YES: set(), Meaning.NO: set(), Meaning.ABSENT: set()}
    for cell, meaning in meanings.items():
        codes[Meaning.NO if meaning is Meaning.ZERO else meaning].add(code_of(cell) or "empty")
    return " ".join(f"{key.value.capitalize()}: {', '.join(sorted(found))}." for key, found in codes.items() if found)


def _by_code(codes: Codes) -> dict[str, Meaning]:
    return {code: meaning for meaning, listing in codes.items() for code in listing.split(",")}
