"""What a cell says: for, against or no vote."""

from collections.abc import Iterable
from enum import Enum
from functools import lru_cache

from parliament_assets.errors import ParliamentError


class Meaning(Enum):
    YES = "for"
    NO = "against"
    ABSENT = "no vote"
    ZERO = "0"  # against in a file of 1 and 0, but often no vote beside -1


USUAL = {
    Meaning.YES: "1,voor,yea,yes,aye,ja,for,y,true,waar",
    Meaning.NO: "-1,tegen,nay,no,nee,against,n,false,onwaar",
    Meaning.ZERO: "0",
    Meaning.ABSENT: (
        ",na,n/a,#n/a,#n/b,<na>,nan,null,none,\\n,nvt,n.v.t.,-,--,—,.,?,absent,afwezig,niet deelgenomen,not voting,"
        "did not vote,nv,present,abstain,abstained,abstention,onthouding,onthouden"
    ),
}


@lru_cache(1 << 12)
def code_of(cell: str) -> str:
    """One spelling for ' Voor' and 'VOOR', and for '+1', '1.0' and '1,00'."""
    code = " ".join(cell.casefold().split()).replace("−", "-").replace("–", "-")
    try:
        number = float(code.replace(",", "."))
    except ValueError:
        return code
    return str(int(number)) if number.is_integer() else code


class Coding:
    """The usual codes, and over them the user's own, each given as a list with commas."""

    def __init__(self, yes: Iterable[str] = (), no: Iterable[str] = (), absent: Iterable[str] = ()) -> None:
        self._meanings = {code: meaning for meaning, codes in USUAL.items() for code in codes.split(",")}
        own: dict[str, Meaning] = {}
        for meaning, lists in {Meaning.YES: yes, Meaning.NO: no, Meaning.ABSENT: absent}.items():
            for code in (code_of(cell) for codes in lists for cell in codes.split(",") if cell):
                if own.setdefault(code, meaning) is not meaning:
                    raise ParliamentError(f"{code!r} cannot mean both {own[code].value!r} and {meaning.value!r}.")
        self._meanings |= own

    def meaning(self, cell: str) -> Meaning | None:
        return self._meanings.get(code_of(cell))

    def is_choice(self, cell: str) -> bool:
        return self.meaning(cell) not in (None, Meaning.ABSENT)
