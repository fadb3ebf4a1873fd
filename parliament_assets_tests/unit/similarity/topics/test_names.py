import numpy as np
import pytest

from parliament_assets.similarity.topics.names import name_topics, spelled, spelled_name
from parliament_assets.similarity.topics.vocabulary import incidence, read_vocabulary
from parliament_assets.similarity.topics.words import stem_of, stems_in


def naming(*texts, names=()):
    """The name and the words of the topic with these texts, beside a larger one."""
    every = [*texts, *["beleid voor de zorg"] * (len(texts) + 1)]
    vocabulary = read_vocabulary(every, names, min_texts=1)
    members = incidence([range(len(texts)), range(len(texts), len(every))], len(every))
    own, _ = name_topics(members, vocabulary, np.zeros((2, len(vocabulary.terms)), dtype=bool))
    return spelled_name(own.name, vocabulary.terms, list(texts)), spelled(own.words, vocabulary.terms)


def words(*texts, names=()):
    return naming(*texts, names=names)[1]


def test_what_another_topic_says_more_often_is_not_its_word():
    assert words("beleid stikstof", "beleid stikstof mest", "beleid mest stikstof") == ["stikstof", "mest"]


def test_boilerplate_stop_words_and_numbers_name_nothing():
    assert words("Motie van het lid verzoekt de regering om in 2025 de EU niet") == ["EU"]


def test_people_and_parties_name_nothing_but_places_do():
    text = "Klaver, PVV-fractie, minister Faber en president Poetin: Oekraïne"
    assert set(words(text, names=["Jesse Klaver", "PVV"])) == {"Oekraïne", "president"}


def test_a_surname_may_also_be_an_ordinary_word():
    assert words("de boer", "een boer", "Boer", names=["Jan de Boer"]) == ["boer"]


def test_half_a_compound_and_a_rare_form_of_an_adjective_name_nothing():
    assert naming(*["acute gewelds- en zedenzaken"] * 5, *["acute zedenzaken"] * 9, "acuut")[0] == ["acute zedenzaken"]


def test_a_word_is_given_in_one_form():
    assert words("student studenten", "studenten studiebeurs") == ["studenten", "studiebeurs"]


@pytest.mark.parametrize(
    ("usual", "texts", "name"),
    [
        ("grenzen", "grenscontroles grenstoezicht grens grenzen", "grens"),
        ("scholen", "schoolbestuur school scholen scholen", "scholen school"),
        ("scholen", "school scholen scholen scholen", "scholen"),
    ],
)
def test_a_name_is_in_a_form_that_its_motions_use_or_in_two(usual, texts, name):
    terms = read_vocabulary([usual] * 9 + texts.split(), [], min_texts=1).terms
    row = [term.spelling for term in terms].index(usual)
    assert spelled_name([row], terms, texts.split()) == name.split()


def test_words_that_stand_together_are_given_together():
    assert naming(*["de rook van Tata Steel"] * 6, "Tata Steel")[0] == ["Tata Steel", "rook"]


def test_a_name_speaks_for_as_many_motions_as_it_can():
    assert naming(*["trein, spoor, rails, perron"] * 6, *["bus"] * 3)[0][-1] == "bus"


@pytest.mark.parametrize("forms", ["school scholen", "wolf wolven", "boa boa's", "ziekenhuis ziekenhuizen"])
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(stem_of, forms.split()))) == 1


def test_a_compound_speaks_of_its_first_part_only():
    assert "stikstof" in stems_in("de Stikstofuitstoot")
    assert stem_of("opvang") not in stems_in("kinderopvang")
    assert stem_of("politie") not in stems_in("politieke")
