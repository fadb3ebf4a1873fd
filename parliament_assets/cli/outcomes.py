"""How a table words the outcome of a vote. CSV and JSON keep the source's Dutch."""

IN_ENGLISH = {
    "aangenomen": "adopted",
    "verworpen": "rejected",
    "niet aangenomen": "not adopted",
    "gestaakt": "tied",
    "aangehouden": "held over",
    "uitstellen": "postponed",
}
ON_CONTRADICTION = "* The declared outcome contradicts the tally. The outcome stands; quote the tally with care."


def worded(outcome: str | None, contradicts_tally: bool) -> str:
    return IN_ENGLISH.get(outcome or "", outcome or "no outcome") + "*" * contradicts_tally
