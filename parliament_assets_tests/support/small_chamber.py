"""Two weeks of votes with one of everything that a selection can ask for."""

from datetime import date

from parliament_assets_tests.support.ballots import ballot, modelled

NAMES = {"an": "An de Wit", "bo": "Bo de Wit", "cas": "Cas Solo", "dik": "Dik Dam"}
PARTIES = {"an": "SP", "bo": "VVD", "cas": "Solo", "dik": "SP"}


def _vote(number, votes, day, outcome, by="", **columns):
    submitters = [
        {"mp_id": one, "name": NAMES[one], "party": PARTIES[one], "is_first": not at}
        for at, one in enumerate(by.split())
    ]
    facts = {"kind": "motion", "case_id": f"case{number}", "case_number": f"2025Z0000{number}"}
    facts |= {"outcome": outcome, "is_adopted": {"aangenomen": True, "verworpen": False}.get(outcome)}
    return ballot(str(number), votes, day, submitters=submitters or None, **facts | columns)


def small_chamber():
    """Oud, which governs with the VVD, is called Nieuw from the second week. Vote 7 takes vote 3 again."""
    first, second, again = "2025-06-03", "2025-06-10", {"case_id": "case3", "case_number": "2025Z00003"}
    return modelled(
        _vote(1, "SP+40 Oud+50 VVD-60", first, "aangenomen", "an bo", cabinet_advice="Ontraden", dossier="36600"),
        _vote(2, "SP+40 Oud-50 VVD-60", first, "verworpen", "an", cabinet_advice="Ontraden", dossier="36600-XIV"),
        _vote(3, "SP+40 Oud+35! VVD-75", first, "gestaakt", "bo an", title="Motie over asiel", paper="19637-5"),
        _vote(4, "SP+40 Oud+50 VVD+60", first, "aangenomen", kind="bill", dossier="366001", dossier_title="Één wet"),
        _vote(5, "SP+40 Nieuw+50 VVD-60", second, "aangenomen", "cas", kind="amendment", declared_for=91),
        _vote(6, "SP-40 Nieuw+50 VVD+59 Solo+1", second, "aangenomen", cabinet_advice="Ontraden, tenzij gewijzigd"),
        _vote(7, "SP.an+ SP.eva+ SP.dik- VVD.bo- VVD.fe- Nieuw.go-", second, "verworpen", "bo an", **again),
        party_lineage=[{"date": date(2025, 6, 9), "kind": "rename", "predecessor": "Oud", "successor": "Nieuw"}],
        cabinet_parties=[{"cabinet": "Een", "party": party, "first_day": date(2025, 1, 1)} for party in ("Oud", "VVD")],
        mp_metadata=[
            {"mp_id": one, "mp_name": name, "party": PARTIES[one], "entry_date": date(2025, 1, 1), "source": "seats"}
            for one, name in NAMES.items()
        ],
        party_positions=[
            {"window_id": "2025-Q2", "party": party, "x": x}
            for party, x in {"SP": -1, "Oud": 0, "Nieuw": 0.1, "VVD": 1}.items()
        ],
        topics=[{"topic_id": 1, "name": "asiel", "words": ["asiel"]}, {"topic_id": 2, "name": "zorg", "words": []}],
        motion_topics=[{"motion_id": str(number), "topic_id": topic} for number, topic in {1: 2, 3: 1, 7: 1}.items()],
        mp_own_positions=[{"period": "2025", "mp_id": "an", "party": "SP", "count_motions": 2, "x": -0.5}],
        reversals=[
            {"motion_id": "6", "earlier_id": "2", "party": "Nieuw", "vote": "voor", "score": 1}
            | {"earlier_party": "Oud", "earlier_vote": "tegen", "date": date(2025, 6, 10)}
        ],
    )
