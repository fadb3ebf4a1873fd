"""The fields that we read of each entity, and the one map between the API's two versions."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from parliament_assets.errors import ParliamentError
from parliament_assets.sources.protocol import Record

Version = Literal["v4", "v5"]

_ACTOR = {"ActorNaam": "Naam", "ActorFractie": "FractieNaam"}
V5_NAMES = {
    "Besluit": {"BesluitSoort": "Soort", "AgendapuntZaakBesluitVolgorde": "Volgorde"},
    "Stemming": _ACTOR,
    "Zaak": {"Volgnummer": "Ondernummer"},
    "ZaakActor": _ACTOR | {"Relatie": "Rol"},
    "Document": {"DocumentNummer": "Nummer", "Volgnummer": "Ondernummer"},
}
LIVE = "Verwijderd eq false"


class ShapeError(ParliamentError):
    """The API answers, but not with the fields that we know."""


@dataclass(frozen=True)
class Shape:
    """An entity with the fields to select, under their v4 names, and the relations to expand."""

    entity: str
    fields: str
    one: dict[str, "Shape"] = field(default_factory=dict)
    many: dict[str, "Shape"] = field(default_factory=dict)
    top: int | None = None

    @cached_property
    def names(self) -> dict[Version, dict[str, str]]:
        """Per version, the API's name for each of ours."""
        ours = ["Id", "Verwijderd", *self.fields.split()]
        renamed = V5_NAMES.get(self.entity, {})
        return {"v4": {name: name for name in ours}, "v5": {name: renamed.get(name, name) for name in ours}}

    def options(self, version: Version) -> dict[str, str]:
        """Its `$select`, `$expand` and `$top`."""
        expanded = [shape._term(name, version, {}) for name, shape in self.one.items()]
        expanded += [shape._term(name, version, {"$filter": LIVE}) for name, shape in self.many.items()]
        options = {"$select": ",".join(self.names[version].values()), "$expand": ",".join(expanded), "$top": self.top}
        return {option: str(value) for option, value in options.items() if value}

    def _term(self, relation: str, version: Version, extra: dict[str, str]) -> str:
        return f"{relation}({';'.join(f'{name}={value}' for name, value in (extra | self.options(version)).items())})"

    def read(self, row: Record, version: Version) -> Record:
        """The row, changed in place to v4 names. A related record that is deleted becomes None."""
        if missing := self._keys[version].difference(row):
            raise ShapeError(f"The API has changed shape: a {self.entity} record lacks {', '.join(sorted(missing))}.")
        for ours, theirs in self._renamed if version == "v5" else ():
            row[ours] = row.pop(theirs)
        try:
            for name, shape in self.one.items():
                if row[name] is not None and shape.read(row[name], version)["Verwijderd"]:
                    row[name] = None
            for name, shape in self.many.items():
                for related in row[name]:
                    shape.read(related, version)
        except (TypeError, AttributeError):
            raise ShapeError(f"The API has changed shape: a {self.entity} record holds no {name} records.") from None
        return row

    @cached_property
    def _keys(self) -> dict[Version, frozenset[str]]:
        return {version: frozenset([*names.values(), *self.one, *self.many]) for version, names in self.names.items()}

    @cached_property
    def _renamed(self) -> list[tuple[str, str]]:
        return [(ours, theirs) for ours, theirs in self.names["v5"].items() if ours != theirs]


SITTING = Shape("Activiteit", "Datum Aanvangstijd")
VOTE = Shape("Stemming", "Soort FractieGrootte ActorNaam ActorFractie Vergissing Persoon_Id ApiGewijzigdOp")
CASE = Shape(
    "Zaak",
    "Nummer Soort Titel Onderwerp Volgnummer Kabinetsappreciatie",
    many={
        "ZaakActor": Shape("ZaakActor", "Relatie ActorNaam ActorFractie Persoon_Id"),
        "Kamerstukdossier": Shape("Kamerstukdossier", "Nummer Toevoeging"),
    },
)
DECISION = Shape(
    "Besluit",
    "BesluitSoort BesluitTekst AgendapuntZaakBesluitVolgorde",
    one={"Agendapunt": Shape("Agendapunt", "Onderwerp Volgorde", one={"Activiteit": SITTING})},
    many={"Stemming": VOTE, "Zaak": CASE},
)
DOCUMENT = Shape(
    "Document",
    "Soort DocumentNummer Volgnummer ApiGewijzigdOp",
    one={
        "HuidigeDocumentVersie": Shape(
            "DocumentVersie",
            "ExterneIdentifier ApiGewijzigdOp",
            many={"DocumentPublicatie": Shape("DocumentPublicatie", "DocumentType ApiGewijzigdOp")},
        )
    },
)
SEAT = Shape(
    "FractieZetelPersoon",
    "Persoon_Id Van TotEnMet",
    one={
        "Persoon": Shape("Persoon", "Roepnaam Initialen Tussenvoegsel Achternaam"),
        "FractieZetel": Shape("FractieZetel", "Fractie_Id", one={"Fractie": Shape("Fractie", "Afkorting NaamNL")}),
    },
)
CASE_DOCUMENTS = Shape("Zaak", "", many={"Document": DOCUMENT})
# Between them they hold every field that a build reads.
SAMPLED = (DECISION, CASE_DOCUMENTS, SEAT)
# Enough to tell in which quarter a decision belongs, if any.
WHEREABOUTS = Shape(
    "Besluit",
    "",
    one={"Agendapunt": Shape("Agendapunt", "", one={"Activiteit": SITTING})},
    many={"Stemming": Shape("Stemming", "", top=1)},
)
