"""What the names of members look like, as patterns."""

_CAPITALISED = r"[A-ZÀ-ÖØ-ÞĆČİŞŠŽ][\w'’]*+(?:-[\w'’]++)*+"
_PARTICLES = r"(?:(?:[Vv]an|[Dd]e[rn]?|[Tt]e[rn]?|[Ee]l|['’]t)\s){0,2}"
SURNAME = rf"{_PARTICLES}{_CAPITALISED}"
# Van der Plas, Inge van Dijk, Faber-van de Klashorst, Six Dijkstra, D.J.H. van Dijk
NAME = rf"(?:[A-Z]\.\s?){{0,5}}{SURNAME}(?:\s{SURNAME}){{0,2}}"
AND = r"(?:\s?[,/]\s?|\sen\s)"
NAMES = rf"{NAME}(?:{AND}{NAME}){{0,20}}"
AND_OTHERS = r"\s?c\.\s?s\b\.?"


def surname(name: str) -> str:
    """As it is written on its own: 'J.J. (Jasper) van Dijk' gives 'Van Dijk'."""
    written = " ".join(word for word in name.split(",")[0].split() if "." not in word and word[0] != "(")
    return written[:1].upper() + written[1:]
