"""Which requests the voting guide takes to read clearly alone, and how it shows them."""

import pytest

from parliament_assets.site.guide.wording import Statement, clear_statement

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
