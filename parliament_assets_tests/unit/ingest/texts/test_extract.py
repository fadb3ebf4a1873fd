import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from parliament_assets.ingest.texts.extract import extract
from parliament_assets.ingest.texts.hyphens import mend_hyphens
from parliament_assets.ingest.texts.limits import UnreadableDocument
from parliament_assets.sources.protocol import MAX_DOCUMENT_BYTES
from parliament_assets_tests.support.papers import as_docx, as_pdf, as_xml, printed, zipped

BODY = [
    "De Kamer,",
    "gehoord de beraadslaging,",
    "constaterende dat het grondwater in veel natuurgebieden en in de land- en tuinbouw van de EU-lidstaten daalt;",
    "verzoekt de regering het waterpeil in de veenweiden te verhogen en de Kamer daarover vóór de zomer te berichten,",
    "en gaat over tot de orde van de dag.",
]
HEADING = ["Tweede Kamer der Staten-Generaal", "31 710 Waterbeleid", "Nr. 7 MOTIE VAN HET LID REIGER"]
SIGNERS = ["Reiger", "Inge van der Meer"]
FOOTER = [(56, 81, 6, "kst-31710-7"), (56, 75, 6, "ISSN 0921 - 7371"), (56, 68, 6, "’s-Gravenhage 2009")]
OLD_FOOTER = [(56, 93, 6, "KST123456"), (56, 87, 6, "0809tkkst31710-7"), (56, 75, 6, "Sdu Uitgevers")]


def pdf_of_two_pages(footer):
    first = [
        *(*HEADING, "Voorgesteld 3 maart 2009", "", BODY[0], "", BODY[1], ""),
        "constaterende dat het grondwater in veel natuurge-",
        "bieden en in de land-",
        "en tuinbouw van de EU-",
        "lidstaten daalt;",
        "",
        "verzoekt de regering het waterpeil in de veenweiden te",
    ]
    second = ["verhogen en de Kamer daarover vóór de zomer te", "berichten,", "", BODY[4], "", *SIGNERS]
    foot = "Tweede Kamer, vergaderjaar 2008–2009, 31 710, nr. 7"
    note = (220, 110, 7, "1 Gewijzigd in verband met de ondertekening.")
    return as_pdf(
        [*printed(first), note, *footer, (220, 68, 9, foot), (530, 68, 9, "1")],
        [*printed(second, top=760), (220, 68, 9, foot), (530, 68, 9, "2")],
    )


FILES = [
    ("xml", as_xml(BODY + SIGNERS)),
    ("xml", b'<?xml version="1.0" encoding="iso-8859-1"?>' + as_xml(BODY + SIGNERS).decode().encode("latin-1")),
    ("xml", b"\xef\xbb\xbf" + as_xml(BODY + SIGNERS)),
    ("docx", as_docx([*HEADING, "", *BODY, *SIGNERS])),
    ("pdf", pdf_of_two_pages(FOOTER)),
    ("pdf", pdf_of_two_pages(OLD_FOOTER)),
]


@pytest.mark.parametrize(("source", "data"), FILES, ids=range(len(FILES)))
def test_every_format_gives_the_same_body(source, data):
    assert extract(data) == (source, "\n".join(BODY))


def test_threads_do_not_disturb_each_other():
    with ThreadPoolExecutor(4) as pool:
        assert {found.body for found in pool.map(extract, [data for _, data in FILES] * 15)} == {"\n".join(BODY)}


def test_a_real_pdf_gives_a_clause_a_line(shared):
    lines = extract((shared / "reference/samples/kst-28286-1177.pdf").read_bytes()).body.splitlines()
    assert [line.split()[0] for line in lines] == [
        *("De", "gehoord", "constaterende", "overwegende", "overwegende", "verzoekt", "en")
    ]


def test_signers_go_without_a_closing_formula_too():
    assert extract(as_xml(BODY[:-1] + SIGNERS)).body == "\n".join(BODY[:-1])


def test_lists_and_inline_markup_stay_on_their_line():
    items = b"<lijst><li><li.nr>1.</li.nr><al>minder\n CO<inf>2</inf><noot><al>Zie daar.</al></noot>;</al></li></lijst>"
    assert extract(as_xml(["De Kamer,", "@"]).replace(b"<al>@</al>", items)).body == "De Kamer,\n1. minder CO2;"


def test_an_amendment_keeps_its_explanation_and_loses_note_marks_and_signers():
    body = ["De ondergetekende stelt het volgende amendement voor:", "Artikel 3 vervalt.", "Toelichting", "Te duur."]
    page = printed(["Nr. 7 AMENDEMENT VAN HET LID REIGER", "", body[0], "", body[1], "", body[2], "", body[3]])
    page += [(253, 475, 6, "1"), *printed(SIGNERS, top=450)]
    for data in (as_pdf(page), as_xml(body + SIGNERS), as_docx(HEADING + body + SIGNERS)):
        assert extract(data).body == "\n".join(body)


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("stik-\nstof", "stikstof"),
        ("CO2-\nheffing", "CO2-heffing"),
        ("niet-\nwesters", "niet-westers"),
        ("energie-\nintensief", "energie-intensief"),
        ("Noord-\nHolland", "Noord-Holland"),
        ("btw-\ntarief", "btw-tarief"),
        ("groei-\nen", "groeien"),
        ("Matra-\nfonds en Matra-fonds", "Matra-fonds en Matra-fonds"),
    ],
)
def test_only_a_hyphen_that_belongs_to_the_word_stays(broken, whole):
    assert mend_hyphens([broken]) == [whole]


UNREADABLE = {
    "empty": b"",
    "JSON": b'{"error": {"message": "not found"}}',
    "not an official": b"<html><body><p>Not found</p></body></html>",
    "old Word": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "RTF": b"{\\rtf1 De Kamer}",
    "or broken": as_xml(BODY)[:-30],
    "broken or locked PDF": b"%PDF-1.4 and nothing else",
    "no text in the PDF": as_pdf([]),
    "not a readable DOCX": zipped("content.xml", "<text/>"),
    "larger than 20 MB$": as_xml(BODY).ljust(MAX_DOCUMENT_BYTES + 1),
    "when unpacked": zipped("word/document.xml", b" " * (MAX_DOCUMENT_BYTES + 1)),
    "entities": b'<!DOCTYPE x [<!ENTITY a "b">]>' + as_xml(["@"]).replace(b"@", b"&a;"),
}


@pytest.mark.parametrize("reason", UNREADABLE)
def test_anything_else_is_refused_with_its_reason(reason):
    with pytest.raises(UnreadableDocument, match=reason):
        extract(UNREADABLE[reason])


def test_a_damaged_file_gives_a_text_or_a_reason():
    rng = random.Random(0)
    for _, data in FILES * 100:
        damaged = bytearray(data)
        for _ in range(3):
            damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        try:
            assert extract(bytes(damaged)).body.encode()
        except UnreadableDocument as reason:
            assert str(reason)
