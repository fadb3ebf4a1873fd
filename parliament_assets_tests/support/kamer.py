"""Writes small chambers as the flat v4 rows that the stand-in for the API serves."""

import random
import uuid
from collections import defaultdict
from datetime import timedelta

from parliament_assets.quarters import Quarter

STAMP = "2020-01-01T00:00:00.1234567Z"
PARTIES = {"SP": 20, "PvdD": 10, "D66": 30, "CDA": 25, "VVD": 35, "PVV": 30}  # from left to right
SUBJECTS = ["stikstof en boeren", "huren en woningbouw", "asiel en opvang", "zorg en ziekenhuizen", "treinen en spoor"]
# Counted back from today, so that a refresh has one quarter to add whenever the tests run.
QUARTERS = (Quarter.running() - 4).through(Quarter.running() - 1)


def guid(*name):
    return str(uuid.uuid5(uuid.NAMESPACE_OID, repr(name)))


def motion_xml(request):
    paragraphs = ["De Kamer,", "gehoord de beraadslaging,", f"verzoekt de regering {request},"]
    paragraphs += ["en gaat over tot de orde van de dag.", "Jansen"]
    body = "".join(f"<al>{paragraph}</al>" for paragraph in paragraphs)
    return (
        "<officiele-publicatie><kamerstuk><stuk><titel>MOTIE VAN HET LID JANSEN</titel><algemeen><vrije-tekst>"
        f"<tekst>{body}</tekst></vrije-tekst></algemeen></stuk></kamerstuk></officiele-publicatie>"
    )


class Kamer:
    """Records get their Id from their entity and name: `guid("Besluit", "m1")`."""

    def __init__(self):
        self.rows, self.links, self.resources = defaultdict(dict), [], {}

    def add(self, entity, name, **fields):
        record_id = guid(entity, name)
        self.rows[entity][record_id] = {"Id": record_id, "Verwijderd": False, "ApiGewijzigdOp": STAMP} | fields
        return record_id

    def sitting(self, when, subject="Stemmingen"):
        """The Id of its agenda item."""
        moment = str(when) if "T" in str(when) else f"{when}T15:00:00+01:00"
        activity = self.add("Activiteit", str(when), Datum=moment)
        return self.add("Agendapunt", str(when), Activiteit_Id=activity, Onderwerp=subject)

    def decision(self, name, when="2024-03-05", votes=(), result="Stemmen - aangenomen", case=True, **fields):
        """A vote is (party, Soort, size). `case` is the name of its Zaak, if it has one of another name."""
        decision = self.add("Besluit", name, Agendapunt_Id=self.sitting(when), BesluitSoort=result, **fields)
        for party, choice, size in votes:
            self.vote(name, party, choice, size)
        if case:
            self.links.append({"Besluit": decision, "Zaak": self.case(name if case is True else case)})
        return decision

    def case(self, name, **fields):
        if fields or guid("Zaak", name) not in self.rows["Zaak"]:
            number, subject = f"2024Z{len(self.rows['Zaak']):05}", f"Motie van het lid Jansen over {name}"
            self.add("Zaak", name, **{"Nummer": number, "Soort": "Motie", "Onderwerp": subject} | fields)
        return guid("Zaak", name)

    def vote(self, decision, party, choice, size, member=None, copy=0, **fields):
        person = {"Persoon_Id": guid("Persoon", member)} if member else {}
        row = {"Soort": choice, "FractieGrootte": size, "ActorNaam": member or party, "ActorFractie": party}
        name = (decision, member or party, copy)
        return self.add("Stemming", name, Besluit_Id=guid("Besluit", decision), **row | person | fields)

    def seat(self, member, party, start="2012-09-20", end=None, party_row=None):
        seat = self.add(
            "FractieZetel", (member, party), Fractie_Id=self.add("Fractie", party_row or party, Afkorting=party)
        )
        return self.add(
            "FractieZetelPersoon",
            (member, party, start),
            FractieZetel_Id=seat,
            Persoon_Id=self.add("Persoon", member, Roepnaam="Kim", Achternaam=member),
            Van=f"{start}T00:00:00+01:00",
            TotEnMet=end and f"{end}T00:00:00+01:00",
        )

    def document(self, case, xml=None, file=None):
        """With an XML publication unless `xml` is None; an empty one is listed but not there."""
        version = self.add("DocumentVersie", case, Document_Id=guid("Document", case))
        fields = {"Soort": "Motie", "DocumentNummer": "2024D00001", "ContentType": "application/pdf"}
        document = self.add("Document", case, HuidigeDocumentVersie_Id=version, **fields)
        self.links.append({"Zaak": guid("Zaak", case), "Document": document})
        if xml is not None:
            publication = self.add("DocumentPublicatie", case, DocumentVersie_Id=version, DocumentType="Xml", Url=None)
            self.resources[f"DocumentPublicatie/{publication}"] = xml or None
        self.resources[f"Document/{document}"] = file

    def served(self):
        rows = {entity: list(rows.values()) for entity, rows in self.rows.items()}
        return {"rows": rows, "links": self.links, "resources": self.resources}

    def publish(self, api):
        """Add these records to a running server, stamped now."""
        for entity, rows in self.served()["rows"].items():
            api.upsert(entity, rows)
        api.upsert(links=self.links, resources=self.resources)


def day_in(quarter, week=0):
    return quarter.first_day + timedelta(days=10 + 7 * week)


def contested_votes(seed):
    """A cut between left and right, with now and then a party on the other side."""
    rng = random.Random(seed)
    cut, side = rng.randint(1, len(PARTIES) - 1), rng.random() < 0.5
    return [
        (party, "Voor" if ((place < cut) == side) != (rng.random() < 0.1) else "Tegen", size)
        for place, (party, size) in enumerate(PARTIES.items())
    ]


def add_motion(kamer, name, day, with_text=True):
    votes = contested_votes(name)
    is_adopted = sum(size for _, choice, size in votes if choice == "Voor") > 75
    subject = random.Random(name).choice(SUBJECTS)
    kamer.case(name, Onderwerp=f"Motie van het lid Jansen over {subject}", Titel=subject, Nummer=f"Z{name}")
    kamer.decision(name, day, votes, "Stemmen - aangenomen" if is_adopted else "Stemmen - verworpen")
    if with_text:
        kamer.document(name, motion_xml(f"plan {name} te maken voor {subject}"))


def small_chamber():
    """Thirty motions in each of QUARTERS, named "0.0" to "3.29". The last ten of each have no text."""
    kamer = Kamer()
    for party in PARTIES:
        for number in range(2):
            kamer.seat(f"{party}-{number}", party)
    for index, quarter in enumerate(QUARTERS):
        for number in range(30):
            add_motion(kamer, f"{index}.{number}", day_in(quarter, number % 5), with_text=number < 20)
    for number, (dossier, case) in enumerate({"d": "0.0", "e": "1.0", "f": "3.0"}.items()):
        dossier_id = kamer.add("Kamerstukdossier", dossier, Nummer=36000 + number)
        kamer.links.append({"Zaak": guid("Zaak", case), "Kamerstukdossier": dossier_id})
    return kamer
