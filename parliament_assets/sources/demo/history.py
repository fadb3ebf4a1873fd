"""The fictional chamber's parties, all named after birds, and what happens to them: a drift, a merger, an election."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, NamedTuple

from parliament_assets.chamber.model import CabinetParty, Chamber, Election, Party, Succession
from parliament_assets.quarters import Quarter

LAST_QUARTER = Quarter(2025, 4)
INVENTED = "Invented for the demo"


class PlantedParty(NamedTuple):
    name: str
    colour: str
    position: tuple[float, float]
    seats: tuple[int, int, int]  # at the start, after the merger, after the election
    side: Literal["left", "right"] | None = None
    pole: Literal["up", "down"] | None = None


PARTIES = {
    "Roodborst": PlantedParty("Roodborstbond", "#d62728", (-0.85, 0.35), (9, 9, 12), "left", "up"),
    "Specht": PlantedParty("Groene Specht", "#2c7a2c", (-1.0, 0.05), (6, 6, 8), "left"),
    "Grutto": PlantedParty("Gruttopartij", "#e377c2", (-0.88, -0.22), (10, 0, 0), "left"),
    "Kievit": PlantedParty("Kievitsverbond", "#9e9e20", (-0.72, -0.32), (11, 0, 0), "left"),
    "Weidevogels": PlantedParty("Verenigde Weidevogels", "#b5367f", (-0.8, -0.27), (0, 21, 26), "left"),
    "Fuut": PlantedParty("Fuut Vooruit", "#7f5bc0", (-0.4, 0.45), (4, 4, 3)),
    "Lepelaar": PlantedParty("Lijst Lepelaar", "#17a8b8", (-0.4, -0.5), (20, 20, 12), pole="down"),
    "Merel": PlantedParty("Merel voor het Midden", "#55606b", (0.05, -0.45), (14, 14, 17), pole="down"),
    "Zwaluw": PlantedParty("Trekkende Zwaluw", "#ff7f0e", (-0.1, 0.5), (12, 12, 18)),
    "Zwaan": PlantedParty("Zwanenunie", "#1f5fb4", (0.55, -0.45), (31, 31, 23), "right", "down"),
    "Reiger": PlantedParty("Blauwe Reiger", "#62a0d6", (0.85, -0.2), (13, 13, 9), "right"),
    "Havik": PlantedParty("Havik Nu", "#8c564b", (0.85, 0.35), (16, 16, 15), "right", "up"),
    "Ekster": PlantedParty("Eksterbelang", "#1d2440", (1.0, 0.08), (4, 4, 0), "right"),
    "Koolmees": PlantedParty("Koolmees Lokaal", "#c99a00", (0.9, 0.05), (0, 0, 7), "right"),
}
DRIFTER, DRIFTS_TO = "Zwaluw", (0.6, 0.4)
MERGING, MERGED = ("Grutto", "Kievit"), "Weidevogels"
CABINETS = {
    "Nest I": ("Zwaan", "Lepelaar", "Merel", "Reiger"),
    "Nest II": ("Weidevogels", "Zwaan", "Merel", "Lepelaar"),
}


@dataclass(frozen=True)
class History:
    """The events spread over `length` quarters. Each falls on a quarter's first day, so a quarter has one truth."""

    length: int

    @property
    def first(self) -> Quarter:
        return LAST_QUARTER - (self.length - 1)

    @property
    def merger(self) -> Quarter:
        return self.first + max(1, self.length // 3)

    @property
    def election(self) -> Quarter:
        """The first quarter of the newly elected chamber."""
        return self.first + max(2, 2 * self.length // 3)

    @property
    def quarters(self) -> list[Quarter]:
        return self.first.through(LAST_QUARTER)

    def seats(self, quarter: Quarter) -> dict[str, int]:
        era = (quarter >= self.merger) + (quarter >= self.election)
        return {party: planted.seats[era] for party, planted in PARTIES.items() if planted.seats[era]}

    def positions(self, quarter: Quarter) -> dict[str, tuple[float, float]]:
        """Where each seated party stands. One of them moves, at a steady pace."""
        progress = self.quarters.index(quarter) / max(1, self.length - 1)
        x, y = (a + progress * (b - a) for a, b in zip(PARTIES[DRIFTER].position, DRIFTS_TO, strict=True))
        return {party: PARTIES[party].position for party in self.seats(quarter)} | {DRIFTER: (x, y)}

    def coalition(self, quarter: Quarter) -> tuple[str, ...]:
        return list(CABINETS.values())[quarter >= self.election]

    def chamber(self) -> Chamber:
        installed_on = self.election.first_day
        terms = [(self.first.first_day, installed_on - timedelta(days=1)), (installed_on, None)]
        return Chamber(
            name="Vogelkamer",
            is_fictional=True,
            parties=[Party(party, p.name, p.colour, p.side, p.pole, INVENTED) for party, p in PARTIES.items()],
            spellings={planted.name: party for party, planted in PARTIES.items()},
            party_lineage=[Succession(self.merger.first_day, "merger", party, MERGED, INVENTED) for party in MERGING],
            cabinet_parties=[
                CabinetParty(cabinet, party, *term, None, INVENTED)
                for (cabinet, parties), term in zip(CABINETS.items(), terms, strict=True)
                for party in parties
            ],
            elections=[Election(installed_on - timedelta(days=14), installed_on, INVENTED)],
        )
