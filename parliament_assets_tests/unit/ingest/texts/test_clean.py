import random

import pytest

from parliament_assets.ingest.texts.clean import MAX_CHARACTERS, embedded_text
from parliament_assets.ingest.texts.titles import replaced_papers, subject_of, submitters_in

TITLES = [
    ("Motie van het lid Dijk over hogere dijken", "Dijk", "hogere dijken"),
    ("Motie van de leden Peter de Groot, Kat en Van der Plas over vis", "Peter de Groot, Kat en Van der Plas", "vis"),
    ("Motie van het lid Klaver c.s.over klaver in de wei", "Klaver c.s.", "klaver in de wei"),
    ("Motie van het lid Bosma de Kamer inlichten", "Bosma", "de Kamer inlichten"),
    ("Nader gewijzigde motie van het lid Özütok over bussen (t.v.v. 23645-12)", "Özütok", "bussen"),
    ("Gewijzigd amendement van het lid Kat ter vervanging van nr. 9 over huur", "Kat", "huur"),
    ("Gew motie Aa en Bb over sloten (t.v.v. 31 700 XI, nr. 7)", "Aa en Bb", "sloten"),
    ("Nader gew. motie Aa/Bb t.v.v. over zout (31349 nr. 3)", "Aa/Bb", "zout"),
    ("Gewijzigd amendement van het lid Kat ter vervanging nr. 8 over huur", "Kat", "huur"),
    ("Motie-Van der Ham c.s. over Europa", "Van der Ham c.s.", "Europa"),
    ("Voorstel van wet van het lid De Hoop tot wijziging van de Woningwet", "De Hoop", "wijziging van de Woningwet"),
    ("Wet ter vervanging van de eigen bijdrage", None, "Wet ter vervanging van de eigen bijdrage"),
]


@pytest.mark.parametrize(("title", "submitters", "subject"), TITLES)
def test_a_title_falls_into_submitters_and_subject(title, submitters, subject):
    assert (submitters_in(title), subject_of(title)) == (submitters, subject)


@pytest.mark.parametrize(
    "title",
    [
        *(None, " ", "Motie", "Motie van het lid X", "Motie van de leden Kat en Van Dijk", "Stemmingen"),
        "Gewijzigde motie van het lid Kat c.s. (t.v.v. 36200-XV-3)",
        "Stemmingen over: moties ingediend bij het debat",
        "Aangehouden motie ingediend bij het tweeminutendebat Spoor",
    ],
)
def test_boilerplate_leaves_nothing(title):
    assert embedded_text(title, "De Kamer,\ngehoord de beraadslaging,\nen gaat over tot de orde van de dag.", []) == ""


@pytest.mark.parametrize(
    ("title", "papers"),
    [
        ("Gewijzigde motie over vis (t.v.v. 21501-32-1740)", [("21501-32", 1740)]),
        ("Gewijzigde motie t.v.v. 36 600-XIV, nr. 8 over vis", [("36600-XIV", 8)]),
        ("Amendement ter vervanging van de nrs. 9 en 12 over vis", [(None, 9), (None, 12)]),
        ("Amendement ter vervanging nr. 8 over vis", [(None, 8)]),
        ("Gewijzigde motie van het lid Kat over les (34775-VIII-25)", [("34775-VIII", 25)]),
        ("Gew motie Kat over les (t.v.v. die gedrukt onder 31 700 VIII, nr, 6)", [("31700-VIII", 6)]),
        ("Gewijzigde motie over les (t.v.v. 36600 VIII-2)", [("36600-VIII", 2)]),
        ("Gewijzigde motie over de begroting (36600-VIII)", []),
        ("Gewijzigde motie over uitvoering van de motie-Kat (36600-12)", []),
        ("Motie over les (34775-VIII-25)", []),
        ("Wet ter vervanging van de eigen bijdrage", []),
    ],
)
def test_replaced_papers(title, papers):
    assert replaced_papers(title) == papers


def test_formulas_and_names_go_but_words_that_look_like_names_stay():
    body = (
        "De Kamer,\ngehoord de beraadslaging,\n"
        "voorts constaterende dat de motie-Van Raan/Kat c.s. niet is uitgevoerd;\n"
        "overwegende dat volgens De Groot klaver op een dijk hoort, zegt het Reglement van Orde;\n"
        "verzoekt de regering om met het lid Bosma te zaaien,\nen gaat over tot de orde van de dag."
    )
    assert embedded_text("Motie van het lid Klaver c.s. over bloemen", body, ["P.C. (Peter) de Groot", "J. Dijk"]) == (
        "bloemen\nde motie niet is uitgevoerd\nvolgens klaver op een dijk hoort, zegt het Reglement van Orde\n"
        "met te zaaien"
    )


def test_of_an_amendment_the_start_of_the_explanation_is_embedded():
    body = "Artikel 3 vervalt.\nToelichting\nDit amendement regelt dat de huur daalt.\n" + "veel woorden " * 2000
    text = embedded_text("Amendement van het lid Kat over huur", body, [])
    assert text.startswith("huur\nde huur daalt\nveel")
    assert len(text) <= MAX_CHARACTERS


def test_any_jumble_of_title_words_is_handled():
    rng, words = random.Random(0), [*" ".join(title for title, *_ in TITLES).split(), "(", "\n", "-", "9" * 5000]
    for _ in range(2000):
        title, body, name = (" ".join(rng.choices(words, k=rng.randrange(12))) for _ in range(3))
        assert len(embedded_text(title, body, [name])) <= MAX_CHARACTERS
        assert all(number < 10**6 for _, number in replaced_papers(title))
