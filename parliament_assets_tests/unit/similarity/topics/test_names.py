from parliament_assets.similarity.topics.names import distinctive_words


def words(*texts, names=()):
    """Of the topic with these texts, beside another."""
    return distinctive_words([*((1, text) for text in texts), *[(2, "beleid voor de zorg")] * len(texts)], names)[1]


def test_what_all_topics_say_ranks_last():
    assert words("beleid stikstof", "beleid stikstof mest", "beleid mest stikstof") == ["stikstof", "mest", "beleid"]


def test_boilerplate_stop_words_and_numbers_name_nothing():
    assert words("Motie van het lid verzoekt de regering om in 2025 de EU niet") == ["EU"]


def test_people_and_parties_name_nothing_but_places_do():
    text = "Klaver, PVV-fractie, minister Faber en president Poetin: Oekraïne"
    assert set(words(text, names=["Jesse Klaver", "PVV"])) <= {"Oekraïne", "president"}
    assert "Oekraïne" in words(text)


def test_a_surname_may_also_be_an_ordinary_word():
    assert words("de boer", "een boer", "Boer", names=["Jan de Boer"]) == ["boer"]


def test_a_word_is_given_in_one_form():
    assert words("student studenten", "studenten studiebeurs") == ["studenten", "studiebeurs"]
