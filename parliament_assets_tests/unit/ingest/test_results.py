import random

import pytest

from parliament_assets.ingest.results import declared_count, declared_outcome, words_beside_result

WORDINGS = [
    "Aangenomen ({}-{}).",
    "Verworpen.({}-{})",
    "Aangenomen {}-{}.",
    "Verworpen. Hoofdelijk ( {} - {})",
    "Gestaakt (hoofdelijke stemming: {}–{}).",
]


def test_a_count_is_read_in_every_wording():
    rng = random.Random(0)
    for wording in [*WORDINGS, "Met {} stemmen voor en {} tegen", "Aangenomen met {} tegen {} stemmen"] * 30:
        cast = rng.randint(76, 150)
        count = (pro := rng.randint(2, cast), cast - pro)
        assert declared_count(wording.format(*count), count[0] > count[1], (pro - rng.randint(0, 2), count[1])) == count


@pytest.mark.parametrize(
    ("text", "is_adopted", "tally", "count"),
    [
        ("Verworpen (87-51)", False, (51, 87), (51, 87)),  # the majority first
        ("Verworpen (90-60)", False, (90, 60), (90, 60)),  # short of two thirds
        ("Verworpen (74-75)", False, (75, 74), (74, 75)),  # the rows are wrong
        ("Aangenomen (73-72), eerder 70-70", True, (72, 72), (73, 72)),
        ("Aangenomen op 31-12-2024", True, (40, 10), None),
        ("Aangenomen, zie 21501-32-99 en nr. 60-61", True, (80, 70), None),
        ("Aangenomen (artikelen 70-72; 3-4)", True, (80, 70), None),
        ("Aangenomen (99-99)", True, (80, 70), None),
        (None, True, (80, 70), None),
    ],
)
def test_only_a_plausible_count_is_read(text, is_adopted, tally, count):
    assert declared_count(text, is_adopted, tally) == count


@pytest.mark.parametrize(
    ("kind", "text", "outcome"),
    [
        ("Stemmen - verworpen", "Aangenomen.", "verworpen"),
        ("[Vrij tekstveld]", "Verworpen (hoofdelijke stemming: 50-88).", "verworpen"),
        (None, "Niet aangenomen.", "niet aangenomen"),
        (None, "Aangenomen met algemene stemmen", "aangenomen"),
        (None, "Aangenomen wordt dat de minister antwoordt.", None),
        (None, "De motie die is aangenomen, vervalt.", None),
    ],
)
def test_the_wording_gives_the_outcome_only_where_the_kind_does_not(kind, text, outcome):
    assert declared_outcome(kind, text) == outcome


def test_a_result_alone_names_no_part():
    assert {words_beside_result(wording.format(80, 70)) for wording in WORDINGS} == {()}
    assert words_beside_result("Artikel 2: aangenomen") == ("artikel", "2")
