"""Proposals and members as the API's records, in the shapes of odata/shapes.py."""

from dataclasses import dataclass
from datetime import date
from enum import IntEnum, auto

from parliament_assets.quarters import dutch_midnight
from parliament_assets.sources.demo.agenda import Proposal
from parliament_assets.sources.demo.history import PARTIES
from parliament_assets.sources.demo.members import Member, SeatTerm
from parliament_assets.sources.demo.votes import ABSENT, AGAINST, FOR
from parliament_assets.sources.demo.wording import Wording
from parliament_assets.sources.protocol import Record

VOTE_NAMES = {FOR: "Voor", AGAINST: "Tegen", ABSENT: "Niet deelgenomen"}


class Entity(IntEnum):
    Activiteit = auto()
    Agendapunt = auto()
    Besluit = auto()
    Document = auto()
    DocumentPublicatie = auto()
    DocumentVersie = auto()
    Fractie = auto()
    FractieZetel = auto()
    FractieZetelPersoon = auto()
    Kamerstukdossier = auto()
    Persoon = auto()
    Stemming = auto()
    Zaak = auto()
    ZaakActor = auto()


@dataclass(frozen=True)
class Records:
    """`edition` ends every Id, so that nothing cached for one generated chamber is taken for another's."""

    edition: int

    def id(self, entity: Entity, number: int, row: int = 0) -> str:
        return f"{number:08x}-{row:04x}-8000-8{entity:03x}-{self.edition:012x}"

    def number(self, entity: Entity, record_id: str) -> int | None:
        """The number that an Id was made from; None if it is no Id of this entity and edition."""
        return int(record_id[:8], 16) if record_id[8:] == self.id(entity, 0)[8:] else None

    def decision(self, proposal: Proposal, wording: Wording, seats: dict[str, int]) -> Record:
        sitting = proposal.day.toordinal()
        item = self._record(
            Entity.Agendapunt,
            sitting,
            wording.dossier.number % 0x10000,
            Onderwerp=f"Stemmingen over: {wording.dossier.title}",
            Volgorde=None,
            Activiteit=self._record(Entity.Activiteit, sitting, Datum=dutch_midnight(proposal.day), Aanvangstijd=None),
        )
        margin = _margin(proposal, seats)
        outcome = "aangenomen" if margin > 0 else "verworpen" if margin < 0 else "gestaakt"
        return self._record(
            Entity.Besluit,
            proposal.serial,
            BesluitSoort=f"Stemmen - {outcome}",
            BesluitTekst=f"{outcome.capitalize()}.",
            AgendapuntZaakBesluitVolgorde=proposal.serial,
            Agendapunt=item,
            Stemming=self._votes(proposal, seats),
            Zaak=[self._case(proposal, wording)],
        )

    def document(self, proposal: Proposal) -> Record:
        serial, stamp = proposal.serial, _evening(proposal.day)
        publication = self._record(Entity.DocumentPublicatie, serial, DocumentType="Xml", ApiGewijzigdOp=stamp)
        return self._record(
            Entity.Document,
            serial,
            Soort="Motie (gewijzigd/nader)" if proposal.replaces else "Motie",
            DocumentNummer=f"{proposal.day.year}D{serial:05}",
            Volgnummer=serial,
            ApiGewijzigdOp=stamp,
            HuidigeDocumentVersie=self._record(
                Entity.DocumentVersie,
                serial,
                ExterneIdentifier=None,
                ApiGewijzigdOp=stamp,
                DocumentPublicatie=[publication],
            ),
        )

    def seat(self, number: int, term: SeatTerm) -> Record:
        member, party = term.member, term.party
        group = self._record(Entity.Fractie, list(PARTIES).index(party), Afkorting=party, NaamNL=PARTIES[party].name)
        return self._record(
            Entity.FractieZetelPersoon,
            number,
            Persoon_Id=self.person_id(member),
            Van=dutch_midnight(term.first_day),
            TotEnMet=dutch_midnight(term.last_day) if term.last_day else None,
            Persoon=self._record(
                Entity.Persoon,
                member.number,
                Roepnaam=member.first_name,
                Initialen=member.initials,
                Tussenvoegsel=member.infix,
                Achternaam=member.surname,
            ),
            FractieZetel=self._record(Entity.FractieZetel, number, Fractie_Id=group["Id"], Fractie=group),
        )

    def person_id(self, member: Member) -> str:
        return self.id(Entity.Persoon, member.number)

    def _record(self, entity: Entity, number: int, row: int = 0, **fields: object) -> Record:
        return {"Id": self.id(entity, number, row), "Verwijderd": False, **fields}

    def _votes(self, proposal: Proposal, seats: dict[str, int]) -> list[Record]:
        party_votes = {} if proposal.is_roll_call else proposal.party_votes
        voters: list[tuple[str, str, str | None, int]] = [(p, p, None, vote) for p, vote in party_votes.items()]
        for (member, party), vote in proposal.member_votes.items():
            voters.append((member.listed_name, party, self.person_id(member), vote))
        stamp = _evening(proposal.day)
        return [
            self._record(
                Entity.Stemming,
                proposal.serial,
                row,
                Soort=VOTE_NAMES[vote],
                FractieGrootte=seats[party],
                ActorNaam=name,
                ActorFractie=party,
                Vergissing=False,
                Persoon_Id=person_id,
                ApiGewijzigdOp=stamp,
            )
            for row, (name, party, person_id, vote) in enumerate(voters)
        ]

    def _case(self, proposal: Proposal, wording: Wording) -> Record:
        serial, dossier = proposal.serial, wording.dossier
        submitters = [
            self._record(
                Entity.ZaakActor,
                serial,
                row,
                Relatie="Medeindiener" if row else "Indiener",
                ActorNaam=" ".join(filter(None, (member.initials, member.infix, member.surname))),
                ActorFractie=party,
                Persoon_Id=self.person_id(member),
            )
            for row, (member, party) in enumerate(proposal.submitters)
        ]
        return self._record(
            Entity.Zaak,
            serial,
            Nummer=f"{proposal.day.year}Z{serial:05}",
            Soort=proposal.kind.value,
            Titel=dossier.title,
            Onderwerp=wording.title(),
            Volgnummer=serial,
            Kabinetsappreciatie=proposal.advice,
            ZaakActor=submitters,
            Kamerstukdossier=[
                self._record(Entity.Kamerstukdossier, dossier.number, Nummer=dossier.number, Toevoeging=None)
            ],
        )


def _margin(proposal: Proposal, seats: dict[str, int]) -> int:
    """Seats for less seats against: as if all followed their party, then corrected for those who are named."""
    by_party = sum(seats[party] * vote for party, vote in proposal.party_votes.items())
    return by_party + sum(vote - proposal.party_votes[party] for (_, party), vote in proposal.member_votes.items())


def _evening(day: date) -> str:
    return f"{day}T18:00:00Z"
