"""Reads `rules.toml`. The site is handed the same values."""

import tomllib
from importlib.resources import files
from typing import Any

_WRITTEN = tomllib.loads(files(__package__).joinpath("rules.toml").read_text(encoding="utf-8"))


def _listed(line: str) -> list[str]:
    return line.split(", ") if line else []


RULES: dict[str, Any] = {
    **_WRITTEN,
    **{name: _WRITTEN[name].split() for name in ("fillers", "false_forms", "party_words")},
    **{name: list(map(_listed, _WRITTEN[name])) for name in ("requests", "synonyms")},
    "pieces": "|".join(_WRITTEN["pieces"]),
    "kinds": [kind | {name: _listed(kind.get(name, "")) for name in ("names", "also")} for kind in _WRITTEN["kinds"]],
}
FILLERS = frozenset(RULES["fillers"])
