"""Which requests the voting guide takes to read clearly alone, and how it shows them."""

from datetime import date

import pytest

from parliament_assets.site.guide.candidates import Candidate
from parliament_assets.site.guide.effort import reading_effort
from parliament_assets.site.guide.wording import Statement, clear_statement
from parliament_assets_tests.support.warehouse import warehouse

TITLE = "Motie van het lid Vink over een zaak"


def text(request):
    return f"De Kamer,\noverwegende dat het regent;\n{request},\nen gaat over tot de orde van de dag."


@pytest.mark.parametrize(
    "request_",
    [
        "verzoekt de regering de hondenbelasting af te schaffen",
        "verzoekt het kabinet om geen nieuwe snelwegen aan te leggen",
        "roept de regering op de btw op fietsen te verlagen",
        "verzoekt de regering op alle stations het roken te verbieden",
        "spreekt uit dat de EU niet verder moet uitbreiden",
    ],
)
def test_a_clear_request_is_shown_in_its_own_words(request_):
    assert clear_statement(TITLE, text(request_)).sentence == f"De Kamer {request_}."


@pytest.mark.parametrize(
    "request_",
    [
        "verzoekt de regering dit zo snel mogelijk te verbieden",
        "verzoekt de regering deze belasting met een jaar te verlengen",
        "verzoekt de regering hiertoe de accijns te verhogen",
        "verzoekt de regering van die belasting af te zien",
        "verzoekt de regering de bezuiniging volledig terug te draaien",
        "verzoekt de regering de hondenbelasting niet af te schaffen",
        "verzoekt de regering af te zien van een verbod op houtkachels",
        "verzoekt de regering te onderzoeken of statiegeld is te verhogen",
        "verzoekt de regering de accijns te verlagen, mits de olieprijs stijgt",
        "verzoekt de regering de accijns te verlagen en de wegenbelasting te verhogen",
        "verzoekt de regering de accijns te verlagen;\nverzoekt de regering tevens tol te heffen",
        "verzoekt de regering de SPUK voor zwembaden te verlengen",
        "verzoekt de regering het toetsingskader voor zwembaden te verruimen",
        "verzoekt de regering de behandeling van het wetsvoorstel uit te stellen",
        "verzoekt het Presidium de koffie in het restaurant gratis te maken",
        "spreekt uit dat zij geen vertrouwen heeft in het kabinet",
        "verzoekt de regering de onnodige tol op bruggen af te schaffen",
        "verzoekt de regering de samenwerking tussen zwembaden te versterken",
        "verzoekt de regering de extra bezuiniging van 30 miljoen euro te schrappen",
        "verzoekt de regering een verbod op houtkachels om de lucht te zuiveren",
        "verzoekt de regering het Nationaal Bureau Zwembaden op te heffen",
        "zegt het vertrouwen in het kabinet op",
    ],
)
def test_a_request_that_needs_its_context_or_a_second_reading_is_left_out(request_):
    assert clear_statement(TITLE, text(request_)) is None


def test_a_title_stands_in_for_a_missing_or_wordy_request_but_not_for_one_that_asks_more():
    title = "Gewijzigde motie van de leden Vink en Mus over ijsbanen vrijstellen van btw (t.v.v. 36000-4)"
    shown = Statement("ijsbanen vrijstellen van btw", is_official=False)
    assert clear_statement(title, None) == shown
    assert clear_statement(title, text("verzoekt de regering deze banen vrij te stellen van btw")) == shown
    assert clear_statement(title, text("verzoekt de regering deze banen vrij te stellen, mits ze sluiten")) is None
    assert shown.sentence == "IJsbanen vrijstellen van btw"
    assert clear_statement("Motie van het lid Vink over de gevolgen van het sluiten van ijsbanen", None) is None


def test_a_title_is_shown_if_it_names_what_the_request_leaves_unsaid():
    request = text("verzoekt de regering de tol af te schaffen")
    assert clear_statement("Motie van het lid Vink over de tol afschaffen", request).is_official
    fuller = clear_statement("Motie van het lid Vink over de tol op bruggen afschaffen", request)
    assert fuller.sentence == "De tol op bruggen afschaffen"


@pytest.mark.parametrize(
    ("subject", "facts"),
    [
        ("een verbod op spitsmijden", {}),  # in as many motions, but of one quarter
        ("een verbod op tolzones", {}),
        ("een verbod op bepaalde tol", {}),
        ("een verbod op tol", {"topic_size": 10}),
        ("een verbod op tol", {"topic_words": ["veerpont"]}),
        ("een verbod op tol", {"is_repeated": False}),
    ],
)
def test_a_passing_or_official_word_or_a_minor_subject_takes_more_effort(subject, facts):
    lasting = [
        {"window_id": f"{year}-Q1", "word": word, "count_motions": 6}
        for year in range(2020, 2025)
        for word in ("een", "tol", "tolzones", "bepaalde")
    ]
    db = warehouse(window_words=[*lasting, {"window_id": "2024-Q1", "word": "spitsmijden", "count_motions": 30}])
    plain = Candidate("a", date(2024, 1, 1), Statement("een verbod op tol", False), 1, 100, ["tol", "spits"], True)
    easy, harder = reading_effort(db, [plain, plain._replace(statement=Statement(subject, False), **facts)])
    assert easy < 0.5 < harder
