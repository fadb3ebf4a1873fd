"""Reads what a decision was about: its case, who submitted it, and where its official text is."""

import re
from typing import Any
from urllib.parse import urlencode

from parliament_assets.chamber.model import Chamber
from parliament_assets.ingest.texts.ligatures import without_ligatures
from parliament_assets.sources.protocol import Record

KINDS = {
    "Motie": "motion",
    "Amendement": "amendment",
    "Wetgeving": "bill",
    "Initiatiefwetgeving": "bill",
    "Begroting": "bill",
}
# A case also holds letters and reports about it; only this kind of document is its own text.
OWN_DOCUMENTS = {"motion": "Motie", "amendment": "Amendement", "bill": "Voorstel van wet", "other": "Brief"}
SUBMITTER_ROLES = ("Indiener", "Medeindiener")
PAPER = re.compile(r"kst-(\d+(?:-\w+)*?)-(\d{1,6})(?:-[hn]\d)?")
# The source fills the field with a sentence where it has no advice, or none yet.
NO_ADVICE = re.compile(r"niet beschikbaar|nog niet bekend|nog te ontvangen", re.IGNORECASE)
KAMER = "https://www.tweedekamer.nl"
PAGES = {"motion": "moties", "amendment": "amendementen"}


def trimmed(text: str | None) -> str | None:
    return " ".join(without_ligatures(text or "").split()) or None


def party_named(chamber: Chamber, *spellings: str | None) -> str | None:
    """The short name for the first spelling that is not blank."""
    for spelling in spellings:
        if spelling and not spelling.isspace():
            return chamber.short_name(spelling)
    return None


def main_case(decision: Record) -> Record | None:
    return min(decision["Zaak"], key=lambda case: (case["Nummer"] or "~", case["Id"]), default=None)


def dossier_number(dossier: Record) -> str | None:
    """A suffix in brackets, such as (R2096), is no part of the number."""
    suffix = re.sub(r"-?\s*\(.*\)", "", dossier["Toevoeging"] or "").strip()
    return f"{dossier['Nummer']}-{suffix}".rstrip("-") if dossier["Nummer"] else None


def case_columns(decision: Record, documents: dict[str, list[Record]], chamber: Chamber) -> dict[str, Any]:
    """The part of a row of `motions` that comes from the decision's cases."""
    main, cases = main_case(decision), sorted(decision["Zaak"], key=lambda case: case["Id"])
    about = _about(main, documents.get(main["Id"], []), chamber) if main else {"files": [], "source_ids": []}
    papers = [about["paper"] if case is main else _paper(*_place_in_dossier(case, None)) for case in cases]
    return about | {
        "case_ids": [case["Id"] for case in cases],
        "case_numbers": sorted(filter(None, (trimmed(case["Nummer"]) for case in cases))),
        "papers": sorted(filter(None, papers)),
        "dossier_links": [
            {"case_id": case["Id"], "dossier_id": dossier["Id"], "dossier": dossier_number(dossier)}
            for case in cases
            for dossier in sorted(case["Kamerstukdossier"], key=lambda dossier: dossier["Id"])
        ],
    }


def _about(case: Record, documents: list[Record], chamber: Chamber) -> dict[str, Any]:
    kind = KINDS.get(case["Soort"], "other") if case["Soort"] else None
    document = _own_document(case, kind, documents)
    version = document and document["HuidigeDocumentVersie"]
    publications = version["DocumentPublicatie"] if version else []
    dossier, number = _place_in_dossier(case, document)
    records = [case, *case["ZaakActor"], document, version, *publications]
    advice = trimmed(case["Kabinetsappreciatie"])
    return {
        "case_id": case["Id"],
        "case_number": trimmed(case["Nummer"]),
        "document_number": trimmed(document["DocumentNummer"]) if document else None,
        "kind": kind,
        "case_type": case["Soort"],
        "title": trimmed(case["Onderwerp"]) or (trimmed(case["Titel"]) if kind == "bill" else None),
        "dossier": dossier,
        "dossier_title": trimmed(case["Titel"]),
        "paper_number": number,
        "paper": _paper(dossier, number),
        "submitters": _submitters(case, chamber) or None,
        "cabinet_advice": None if NO_ADVICE.match(advice or "") else advice,
        "url": None if chamber.is_fictional else _official_page(case, kind, document, dossier),
        "files": _files(document, publications) if document else [],
        "source_ids": [record["Id"] for record in records if record],
    }


def _paper(dossier: str | None, number: int | None) -> str | None:
    return f"{dossier}-{number}" if dossier and number else None


def _own_document(case: Record, kind: str | None, documents: list[Record]) -> Record | None:
    prefixes = OWN_DOCUMENTS[kind] if kind else ("Motie", "Amendement")
    own = [document for document in documents if not document["Soort"] or document["Soort"].startswith(prefixes)]
    return max(
        own,
        key=lambda document: (
            bool(document["Soort"]),
            document["Volgnummer"] == case["Volgnummer"],
            document["DocumentNummer"] or "",
            document["Id"],
        ),
        default=None,
    )


def _place_in_dossier(case: Record, document: Record | None) -> tuple[str | None, int | None]:
    version = document and document["HuidigeDocumentVersie"]
    published = PAPER.fullmatch(version["ExterneIdentifier"] or "") if version else None
    dossiers = sorted(filter(None, map(dossier_number, case["Kamerstukdossier"])))
    # A case can be in several dossiers; it is cited by the one that it was published under.
    if published and (not dossiers or published[1] in dossiers):
        return published[1], int(published[2])
    numbers = (record["Volgnummer"] for record in (case, document) if record)
    return next(iter(dossiers), None), next((number for number in numbers if number and number > 0), None)


def _submitters(case: Record, chamber: Chamber) -> list[dict[str, Any]]:
    actors = [actor for actor in case["ZaakActor"] if actor["Relatie"] in SUBMITTER_ROLES]
    submitters: dict[str | None, dict[str, Any]] = {}
    for actor in sorted(actors, key=lambda actor: (actor["Relatie"], actor["ActorNaam"] or "", actor["Id"])):
        submitters.setdefault(
            actor["Persoon_Id"] or actor["ActorNaam"],
            {
                "mp_id": actor["Persoon_Id"],
                "name": trimmed(actor["ActorNaam"]),
                "party": party_named(chamber, actor["ActorFractie"]),
                "is_first": actor["Relatie"] == "Indiener",
            },
        )
    return list(submitters.values())


def _official_page(case: Record, kind: str | None, document: Record | None, dossier: str | None) -> str | None:
    if not (number := trimmed(case["Nummer"])):
        return None
    if kind in PAGES and document and document["DocumentNummer"]:
        query = {"id": number, "did": document["DocumentNummer"]}
        return f"{KAMER}/kamerstukken/{PAGES[kind]}/detail?{urlencode(query)}"
    if kind == "bill" and dossier and dossier.isdigit():  # the page of a budget, as of 36600-XIV, is not on record
        query = {"cfg": "wetsvoorsteldetails", "qry": f"wetsvoorstel:{dossier}"}
        return f"{KAMER}/kamerstukken/wetsvoorstellen/detail?{urlencode(query)}"
    return f"{KAMER}/zoeken?{urlencode({'qry': number})}"


def _files(document: Record, publications: list[Record]) -> list[str]:
    def named(entity: str, record: Record, *also: Record | None) -> str:
        return f"{entity}/{record['Id']}/{' '.join(str(row['ApiGewijzigdOp']) for row in (record, *also) if row)}"

    def published(kind: str) -> list[str]:
        return sorted(named("DocumentPublicatie", row) for row in publications if row["DocumentType"] == kind)

    return [*published("Xml"), named("Document", document, document["HuidigeDocumentVersie"]), *published("Pdf")]
