"""The entities of the Tweede Kamer's API, and what its two versions call their fields.

It shares nothing with the client's own map, so that a wrong name there is refused here.
"""

from functools import cache
from typing import NamedTuple

COMMON = "Id GewijzigdOp ApiGewijzigdOp Verwijderd"
# `Old>New` is renamed in v5, and `Old>` is gone from it. The keys of relations are added below.
FIELDS = {
    "Activiteit": "Soort Nummer Onderwerp DatumSoort Datum Aanvangstijd Eindtijd Status Vergaderjaar Noot>Notitie",
    "Agendapunt": "Nummer Onderwerp Aanvangstijd Eindtijd Volgorde Rubriek Noot>Notitie Status>",
    "Besluit": """StemmingsSoort> BesluitSoort>Soort BesluitTekst Opmerking>Notitie Status
        AgendapuntZaakBesluitVolgorde>Volgorde""",
    "Document": """Soort DocumentNummer>Nummer Titel Onderwerp Datum Vergaderjaar Volgnummer>Ondernummer Citeertitel
        Alias ContentType ContentLength""",
    "DocumentPublicatie": "Identifier DocumentType FileName ContentType ContentLength Url PublicatieDatum",
    "DocumentVersie": "Status> Versienummer Bestandsgrootte Extensie>Bestandsformaat Datum ExterneIdentifier",
    "Fractie": "Nummer Afkorting NaamNL NaamEN AantalZetels AantalStemmen DatumActief DatumInactief",
    "FractieZetel": "Gewicht>",
    "FractieZetelPersoon": "Functie Van TotEnMet",
    "Kamerstukdossier": "Nummer Toevoeging Titel Citeertitel Alias HoogsteVolgnummer>AantalDocumenten Afgesloten",
    "Persoon": "Nummer Titels Initialen Tussenvoegsel Achternaam Voornamen Roepnaam Functie Fractielabel",
    "Stemming": "Soort FractieGrootte ActorNaam>Naam ActorFractie>FractieNaam Vergissing",
    "Zaak": """Nummer Soort Titel Citeertitel Alias Status> Onderwerp GestartOp>Datum Vergaderjaar
        Volgnummer>Ondernummer HuidigeBehandelstatus Afgedaan Kabinetsappreciatie""",
    "ZaakActor": "ActorNaam>Naam ActorFractie>FractieNaam ActorAfkorting>Afkorting Functie Relatie>Rol",
}
PARENTS = {
    "Agendapunt": "Activiteit",
    "Besluit": "Agendapunt",
    "DocumentPublicatie": "DocumentVersie",
    "DocumentVersie": "Document",
    "FractieZetel": "Fractie",
    "FractieZetelPersoon": "FractieZetel Persoon",
    "Stemming": "Besluit Persoon Fractie",
    "ZaakActor": "Zaak Persoon Fractie",
}
LINKED = {
    "Zaak": "Activiteit Agendapunt Besluit Document Kamerstukdossier",
    "Document": "Activiteit Agendapunt Kamerstukdossier",
}
CASE_TO_CASE = "VervangenDoor VervangenVanuit GerelateerdNaar GerelateerdVanuit"  # known, and always empty


class BadQuery(Exception):
    """Answered with a 400."""


class Relation(NamedTuple):
    target: str
    kind: str  # "parent" (by a key of its own), "children" (by theirs) or "linked"
    key: str = ""


def _relations():
    found = {entity: {} for entity in FIELDS}
    for child, parents in PARENTS.items():
        for parent in parents.split():
            found[child][parent] = Relation(parent, "parent", f"{parent}_Id")
            found[parent][child] = Relation(child, "children", f"{parent}_Id")
    for entity, others in LINKED.items():
        for other in others.split():
            found[entity][other], found[other][entity] = Relation(other, "linked"), Relation(entity, "linked")
    found["Document"]["HuidigeDocumentVersie"] = Relation("DocumentVersie", "parent", "HuidigeDocumentVersie_Id")
    found["Zaak"] |= dict.fromkeys(CASE_TO_CASE.split(), Relation("Zaak", "linked"))
    return found


RELATIONS = _relations()


@cache
def _field_names(entity, version):
    keys = [relation.key for relation in RELATIONS[entity].values() if relation.kind == "parent"]
    spellings = [field.split(">") for field in [*COMMON.split(), *keys, *FIELDS[entity].split()]]
    return {name: both[0] for both in spellings if (name := both[-1 if version == "v5" else 0])}


class Schema(NamedTuple):
    version: str
    lacking: frozenset = frozenset()  # fields that this server does not have, as "Zaak.Kabinetsappreciatie"

    def fields(self, entity):
        """The stored (v4) name of each field, by its name in this version."""
        names = _field_names(entity, self.version)
        return {name: stored for name, stored in names.items() if f"{entity}.{stored}" not in self.lacking}

    def field(self, entity, name):
        return _known(self.fields(entity), entity, name)

    def relation(self, entity, name):
        return _known(RELATIONS[entity], entity, name)


def _known(properties, entity, name):
    if name not in properties:
        raise BadQuery(f"Could not find a property named '{name}' on type '{entity}'.")
    return properties[name]
