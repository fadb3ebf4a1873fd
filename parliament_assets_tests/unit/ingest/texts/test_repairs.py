import pytest

from parliament_assets.ingest.texts.clean import embedded_text
from parliament_assets.ingest.texts.extract import extract
from parliament_assets.ingest.texts.repairs import repaired
from parliament_assets_tests.support.papers import as_pdf, as_xml, printed

FOOTER = "\nKST123456\n0809tkkst31710-7\nISSN0921-7371\nSduUitgevers\n’s-Gravenhage2009"


@pytest.mark.parametrize(
    ("found", "clean"),
    [
        (f"verzoekt de regering te baggeren,{FOOTER}", "verzoekt de regering te baggeren,"),
        (f"dat het peil{FOOTER}\ndaalt;", "dat het peil daalt;"),
        (f"dat het daalt;{FOOTER}\nverzoekt de regering", "dat het daalt;\nverzoekt de regering"),
        (f"dat het grond-{FOOTER}\nwater daalt;\nen meer", "dat het grondwater daalt;\nen meer"),
        ("op Curac¸ao, in Belgie¨, de ﬁets", "op Curaçao, in België, de fiets"),
        ("de CO -uitstoot moet met de 2\nhelft omlaag;", "de CO2-uitstoot moet met de helft omlaag;"),
        ("minder NO in de lucht;\nx\nverzoekt de regering", "minder NOx in de lucht;\nverzoekt de regering"),
        ("de motieReiger", "de motie-Reiger"),
        ("het daalt; voorts overwegende, dat het stijgt", "het daalt;\nvoorts overwegende, dat het stijgt"),
        ("te baggeren, en gaat over tot de orde van de dag.", "te baggeren,\nen gaat over tot de orde van de dag."),
    ],
)
def test_what_printing_left_in_a_motion_is_repaired_once(found, clean):
    assert repaired("pdf", f"De Kamer,\n{found}") == f"De Kamer,\n{clean}" == repaired("pdf", f"De Kamer,\n{clean}")


@pytest.mark.parametrize(
    "clause",
    [
        "dat Sdu Uitgevers in ’s-Gravenhage 2009 een goed jaar noemt;",
        "dat CO giftig is, zoals artikel 2 zegt; tot die tijd geldt een verbod,",
        "dat de auto´s op 20 m² passen;",
    ],
)
def test_a_clean_motion_stays_as_it_is(clause):
    assert repaired("pdf", f"De Kamer,\n{clause}") == f"De Kamer,\n{clause}"


def test_a_bill_keeps_a_heading_on_one_line():
    bill = b"""<voorstel-wet><aanhef><wie>Wij Willem-Alexander, enz.</wie></aanhef><wettekst><artikel>
        <kop><label>ARTIKEL</label><nr>II</nr></kop><lid><lidnr>1.</lidnr><al>Het peil stijgt.</al></lid></artikel>
        </wettekst><voorstel-sluiting><slotformulering><al>Lasten en bevelen dat deze in het Staatsblad komt.</al>
        </slotformulering><ondertekening><functie>De Minister,</functie></ondertekening></voorstel-sluiting>
        </voorstel-wet>"""
    assert repaired(*extract(as_xml(["@"]).replace(b"<al>@</al>", bill))).splitlines() == [
        *("Wij Willem-Alexander, enz.", "ARTIKEL II", "1. Het peil stijgt."),
        "Lasten en bevelen dat deze in het Staatsblad komt.",
    ]


def test_an_amendment_is_embedded_by_its_explanation_in_either_layout():
    opening = "De ondergetekende stelt het volgende amendement voor:"
    elements = f"""<amendement><al>{opening}</al><amendement-lid><lidnr>I</lidnr><wat>Artikel 3 vervalt.</wat>
        </amendement-lid><divisie><kop><titel>Toelichting</titel></kop><al>Baggeren is te duur.</al></divisie>
        <tekst-sluiting><ondertekening><naam><achternaam>Reiger</achternaam></naam></ondertekening></tekst-sluiting>
        </amendement>"""
    lines = [opening, "", "I", "", "Artikel 3 vervalt.", "", "TOELICHTING", "", "Baggeren is te duur.", "", "Reiger"]
    for file in (as_xml(["@"]).replace(b"<al>@</al>", elements.encode()), as_pdf(printed(lines))):
        assert embedded_text(None, repaired(*extract(file)), []) == "Baggeren is te duur"
