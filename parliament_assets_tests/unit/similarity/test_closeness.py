import numpy as np
import pytest

from parliament_assets.similarity.closeness import LOWEST_BAR, Contexts, bars_for_close, closeness, crowd_levels
from parliament_assets.similarity.words import WordVectors, WordWeights, stem_of, stems_of

FIRST, SECOND = np.array([0]), np.array([1])


@pytest.mark.parametrize("forms", ["verlagen verlaging", "huur huren", "afschaffen afschaffing"])
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(stem_of, forms.split()))) == 1


def test_shared_words_are_the_products_of_the_dense_vectors():
    rng = np.random.default_rng(0)
    weights = WordWeights({str(word): word % 7 for word in range(30)}, 3)
    texts = [list(map(str, rng.integers(0, 40, size))) for size in [0, 1, *rng.integers(2, 60, 20)]]
    words = WordVectors.of(texts[:9], weights).followed_by(WordVectors.of(texts[9:], weights))
    dense = np.zeros((len(texts), 40))
    dense[words.row_numbers(), np.unique(words.checksums, return_inverse=True)[1]] = words.weights
    assert np.linalg.norm(dense[2:], axis=1) == pytest.approx(1)
    ones, others = rng.integers(0, len(texts), (2, 300))
    cosines, largest = words.shared(ones, others)
    assert cosines == pytest.approx((dense[ones] * dense[others]).sum(axis=1), abs=1e-6)
    assert largest == pytest.approx((dense[ones] * dense[others]).max(axis=1), abs=1e-6)


def test_one_shared_word_is_trusted_as_far_as_the_context_bears_it_out():
    words = WordVectors.of(map(stems_of, ["hybride dreiging kazerne", "hybride docent vakles"]), WordWeights({}, 1))
    meaning, shared = np.array([0.45], dtype=np.float32), words.shared(FIRST, SECOND)
    elsewhere, unknown, in_dossier, in_debate = (
        closeness(meaning, shared, Contexts(np.array(dossiers), np.array(debates)), FIRST, SECOND)[0]
        for dossiers, debates in [([1, 2], [1, 2]), ([0, 0], [0, 0]), ([1, 1], [1, 2]), ([1, 1], [1, 1])]
    )
    assert elsewhere == unknown < LOWEST_BAR < in_dossier < in_debate


def bars_among_peers(lists, count_versions=0):
    return bars_for_close(lists, crowd_levels(lists)[:, None], count_versions)[:, 0]


def test_a_relative_from_a_crowded_field_must_be_closer_than_one_from_a_quiet_one():
    lonely = np.array([[0.45] * 3 + [0.15] * 17], dtype=np.float32)
    assert list(bars_for_close(lonely, np.array([[0.15, 0.5]]))[0] <= 0.45) == [True, False]


def test_the_bar_rises_in_a_crowded_field_but_never_shuts_out_a_near_copy():
    lists = np.array([[0.9] * 3 + [crowd] * 17 for crowd in (0.1, 0.4, 0.9)], dtype=np.float32)
    assert bars_among_peers(lists) == pytest.approx([0.37, 0.55, 0.65], abs=1e-4)
    assert bars_among_peers(lists[:, :5]) == pytest.approx([0.37] * 3)


def test_the_best_three_of_a_close_crowd_are_shown():
    lists = np.array([np.linspace(best, best - 0.095, 20) for best in (0.6, 0.45)], dtype=np.float32)
    assert list((lists >= bars_among_peers(lists)[:, None]).sum(axis=1)) == [3, 0]


def test_a_motions_own_versions_take_no_place_among_the_best_three():
    lists = np.array([[1, 0.99, 0.98, *np.linspace(0.6, 0.52, 17)]], dtype=np.float32)
    assert (lists[0, 3:] >= bars_among_peers(lists, count_versions=3)).sum() == 3
