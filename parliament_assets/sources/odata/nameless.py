"""Names a party that holds seats but whose own record is empty or gone, after the vote rows that point at it."""

from collections import Counter

from parliament_assets.sources.odata.client import Client
from parliament_assets.sources.odata.shapes import LIVE, Shape
from parliament_assets.sources.odata.values import GUID, checked
from parliament_assets.sources.protocol import Record

VOTES_READ = 250  # one page
VOTER = Shape("Stemming", "ActorFractie")


def with_party_names(client: Client, seats: list[Record]) -> list[Record]:
    """The same records, changed in place."""
    names: dict[str, str | None] = {}
    for place in filter(None, (seat["FractieZetel"] for seat in seats)):
        party_id = str(place["Fractie_Id"])
        if GUID.fullmatch(party_id) and not _is_named(place["Fractie"]):
            if party_id not in names:
                names[party_id] = _name_in_votes(client, party_id)
            place["Fractie"] = {"Id": party_id, "Verwijderd": False, "Afkorting": names[party_id], "NaamNL": None}
    return seats


def _is_named(party: Record | None) -> bool:
    return party is not None and any(
        isinstance(party[name], str) and party[name].strip() for name in ("Afkorting", "NaamNL")
    )


def _name_in_votes(client: Client, party_id: str) -> str | None:
    votes = checked(VOTER, client.records(VOTER, f"{LIVE} and Fractie_Id eq {party_id}", top=VOTES_READ))
    names = Counter(filter(None, (vote["ActorFractie"] for vote in votes)))
    return max(sorted(names), key=names.__getitem__, default=None)
