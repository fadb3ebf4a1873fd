"""A few motions whose words try each rule of the search, with what each query must find."""

from parliament_assets_tests.support.ballots import ballot, modelled


def motion(motion_id, subject, by="Mus", party=None, **columns):
    submitters = party and [{"mp_id": by, "name": f"A. {by}", "party": party, "is_first": True}]
    title = f"Motie van het lid {by} over {subject}"
    return ballot(motion_id, "PVV+80 DENK-40 GroenLinks-30", title=title, submitters=submitters, **columns)


def worded():
    motions = [
        motion("petrol", "de prijs van benzine verlagen", case_number="2025Z11623", document_number="2025D40937"),
        motion("fuel", "hoge brandstofprijzen", dossier="36600-XIV", paper="36600-XIV-8"),
        motion("far", "benzine voor boten die op het water varen tegen elke prijs", dossier="36600", paper="36600-80"),
        motion("houses", "de prijzen van huizen", dossier_title="Integrale visie op de woningmarkt"),
        motion("rent", "de huurprijzen van een huis", dossier_title="Begroting van het Ministerie van Sport"),
        motion("interest", "de hypotheekrente en de hypotheek"),
        motion("rivals", "concurrenten en wethouders", by="Dijk"),
        motion("gas", "de gaswinning en winning op zee stoppen"),
        motion("guests", "gasten die ervoor zorgen dat dijken blijven"),
        motion("bets", "gokreclame en reclame in klaslokalen of een ander lokaal"),
        motion("means", "middelen delen"),
        motion("seekers", "asielzoekers die werk zoeken"),
        motion("emergency", "de asielnoodmaatregelenwet, een wet met maatregelen in nood"),
        motion("wolves", "wolven af te schieten"),
        motion("jets", "F-35-onderdelen, box 3 en de CO₂-heffing voor zzp'ers in Oekraïne"),
        *(motion(f"draft{number}", "de dienstplicht") for number in range(3)),
        motion("duty", "een plicht tot dienst"),
        motion("services", "een plicht voor bankdiensten bij een bank"),
        motion("weed", "de teelt van cannabis als brandstof"),
        motion("permits", "het legaliseren van PAS-melders"),
        motion("nitrogen", "het stikstofbeleid schrappen", by="Kraai", party="PVV"),
        motion("nature", "stikstof en de uitspraken van de PVV, denk aan de natuur", party="GroenLinks"),
        motion("unsigned", "stikstof meten"),
        motion("confidence", "het opzeggen van het vertrouwen in het kabinet", party="DENK"),
        motion("resign", "het vertrouwen in de minister van Defensie opzeggen"),
        motion("spoken", "de minister"),
        motion("trust", "het vertrouwen in de politie herstellen en wantrouwen wegnemen"),
        motion("censure", "de handelwijze van de minister afkeuren"),
        motion("food", "verspilling door het afkeuren van producten tegengaan", kind="amendment"),
    ]
    bodies = {"spoken": "De Kamer,\nzegt het vertrouwen in de Minister op,", "trust": "Ook de zorg en de ouders."}
    texts = [{"motion_id": one, "window_id": "2024-Q1", "body": body} for one, body in bodies.items()]
    windows = [{"window_id": "2024-Q1", "status": "skipped", "reason": "too few contested votes"}]
    return modelled(*motions, motion_texts=texts, windows=windows, parties=[{"party": "GroenLinks"}])


FOUND = {
    "2025Z11623": "petrol",
    "2025d40937": "petrol",
    "2025Z116": "petrol",
    "36600-XIV-8": "fuel",
    "Kamerstuk 36 600 XIV, nr. 8": "fuel",
    "kst-36600-8": "",
    "36600": "far fuel",
    "benzineprijs": "fuel petrol",
    "huizenprijzen": "houses",
    "dienstplicht": "draft0 draft1 draft2 duty",
    "gas winning": "gas",
    "gas": "gas",
    "asiel": "emergency seekers",
    "gokken": "bets",
    "klas": "bets",
    "midden": "",
    "rente": "interest",
    "ouders": "trust",
    "zorg": "trust",
    "wolf afschieten": "wolves",
    "dijken": "guests",
    "Dijk": "guests rivals",
    "woningmarkt": "houses",
    "sport": "",
    "f35": "jets",
    "co2heffing zzpers oekraine": "jets",
    "box 3": "jets",
    "box 2": "",
    "onderdelen 35": "jets",
    "F 35": "jets",
    "wiet": "weed",
    "stikst": "nature nitrogen unsigned",
    "moties over de stikstof afschaffen": "nitrogen",
    "PVV stikstof": "nitrogen",
    "stikstof GL": "nature",
    '"PVV" stikstof': "nature",
    "DENK": "confidence",
    "denk": "nature",
    "motie van wantrouwen": "confidence resign spoken",
    "wantrouwen": "confidence resign spoken trust",
    "motie van wantrouwen defensie": "resign",
    '"motie van wantrouwen"': "",
    "motie van afkeuring": "censure",
    "amendementen": "food",
    "“prijs van benzine”": "petrol",
    "constructor ') or (.* [": "",
}
