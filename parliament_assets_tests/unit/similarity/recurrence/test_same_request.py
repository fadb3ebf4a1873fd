import pytest

from parliament_assets.similarity.recurrence.phrases import RequestReader
from parliament_assets.similarity.recurrence.requests import request_of
from parliament_assets.similarity.recurrence.same_request import FIRM, SAME, request_score
from parliament_assets.similarity.words import WordWeights, stem_of

COMMON = ["wetsvoorstel", "voorstel", "behandeling", "minister", "plan", "invoering", "stemmen"]


def score_of(one, other):
    """Each is a subject, and after a | what its text asks."""
    reader = RequestReader(WordWeights(dict.fromkeys(map(stem_of, COMMON), 0.1), 1))
    requests = []
    for subject, _, text in (motion.partition(" | ") for motion in (one, other)):
        body = f"De Kamer,\nverzoekt de regering {text},\nen gaat over tot de orde van de dag." if text else None
        requests.append(reader.requests[reader.number(f"Motie van het lid Mus over {subject}", body)])
    assert request_score(*requests) == request_score(*reversed(requests))
    return request_score(*requests)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("de veerpontheffing afschaffen", "het per direct schrappen van de veerpontheffing"),
        ("de veerpontheffing niet invoeren", "afzien van een veerpontheffing"),
        ("verlaging van de sluisaccijns", "de accijns voor sluizen en de sluisaccijns verlagen"),
        ("veerponten | de veerpontheffing af te schaffen", "het afschaffen van de veerpontheffing"),
        ("dijken | dijkgraven te kiezen, en de Kamer daarover te informeren", "waterschappen | dijkgraven te kiezen"),
        ("de pachtprijs in 2023 bevriezen", "de pachtprijs per 1 juli 2025 bevriezen"),
        ("de pachtprijs verlagen | de pachtprijs met 5% te verlagen", "de pachtprijs verlagen"),
        ("zich uitspreken tegen een mosselquotum", "geen mosselquotum"),
    ],
)
def test_the_same_request_in_other_words(one, other):
    assert score_of(one, other) >= FIRM


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("de veerpontheffing in Zeeland invoeren", "de veerpontheffing in Zeeland niet invoeren"),
        ("de veerpontheffing in Zeeland afschaffen", "de veerpontheffing in Zeeland niet afschaffen"),
        ("de veerpontheffing in Zeeland invoeren", "de veerpontheffing in Zeeland schrappen en de invoering staken"),
        ("de veerpontheffing in Zeeland verhogen", "de veerpontheffing in Zeeland verlagen"),
        ("een verbod op mosselkotters in Zeeland", "geen verbod op mosselkotters in Zeeland"),
        ("voor het mosselquotum in Zeeland stemmen", "tegen het mosselquotum in Zeeland stemmen"),
        ("uitspreken dat mosselkotters wenselijk zijn", "uitspreken dat mosselkotters onwenselijk zijn"),
        (
            "de veerpontheffing | de veerpontheffing in te voeren",
            "de veerpontheffing | de veerpontheffing af te schaffen",
        ),
        ("de veerpontheffing in Zeeland afschaffen", "onderzoek naar afschaffing van de veerpontheffing in Zeeland"),
        ("veerponten gratis maken", "veerponten gratis maken | te verkennen of veerponten gratis kunnen worden"),
        ("de veerpontheffing verlagen naar €3", "de veerpontheffing verlagen naar €12"),
        ("veerponten in Zeeland gratis maken", "veerponten in Zeeland gratis maken en dit dekken"),
        ("het kanaalplan voor Zeeland, Texel en Urk omarmen", "het kanaalplan voor Zeeland, Texel en Urk torpederen"),
        ("zich niet tegen verlenging van het mosselquotum keren", "verlenging van het mosselquotum blokkeren"),
        ("geen nieuwe zoutwinning onder Texel", "de bestaande zoutwinning onder Texel stoppen"),
        (
            "een Europees verbod op mosselkotters, sleepnetten en fuiken",
            "een nationaal verbod op mosselkotters, sleepnetten en fuiken",
        ),
        ("een wapenembargo tegen Atlantis", "een wapenembargo tegen Utopia"),
    ],
)
def test_the_opposite_a_weaker_request_or_another_object_is_not_the_same(one, other):
    assert score_of(one, other) < SAME


@pytest.mark.parametrize(
    "subject",
    [
        "het opzeggen van het vertrouwen in de minister van Waterstaat",
        "het beleid van de minister van Waterstaat afkeuren",
        "het aanwijzen van een informateur",
        "het wetsvoorstel intrekken",
        "de behandeling van het wetsvoorstel uitstellen",
        "",
    ],
)
def test_a_formula_is_about_its_own_occasion(subject):
    assert score_of(subject, subject) == 0


@pytest.mark.parametrize("size", ["met 60%", "met €3", "met 2 miljoen"])
def test_a_request_that_alone_says_by_how_much_is_no_ground_for_a_change_of_sides(size):
    subject = "de veerpontheffing voor fietsers, ruiters en wandelaars in Zeeland"
    assert SAME <= score_of(f"{subject} verlagen", f"{subject} {size} verlagen") < FIRM


def test_the_request_comes_from_the_text_where_there_is_one():
    body = "De Kamer,\noverwegende dat men verzoekt;\nspreekt uit dat het kan;\nverzoekt het kabinet dat te doen,\n"
    title = "Motie van het lid Mus over iets doen"
    assert request_of(title, f"{body}en gaat over tot de orde van de dag.") == (
        "spreekt uit dat het kan; verzoekt het kabinet dat te doen"
    )
    assert request_of(title, None) == request_of(title, "De Kamer,") == "iets doen"
