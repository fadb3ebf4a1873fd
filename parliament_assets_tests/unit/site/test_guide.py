"""The voting guide's choice, its weights and an editor's list: on the demo, and on chambers that have just changed."""

import logging
from datetime import date
from itertools import combinations

import numpy as np
import pytest

from parliament_assets.errors import ParliamentError
from parliament_assets.orchestration.runs.chambers import ledger_of
from parliament_assets.orchestration.runs.outputs import SITE, record_folder
from parliament_assets.settings import Settings
from parliament_assets.site.guide.audit import answerable, place_of, tied_pairs, weaknesses
from parliament_assets.site.guide.ballots import Ballot, seated_parties
from parliament_assets.site.guide.choice import Pool, choose
from parliament_assets.site.guide.page import GUIDE_INPUTS, check_list, guide_data
from parliament_assets.site.guide.questions import default_guide, edited_guide
from parliament_assets.site.guide.weights import answer_weights
from parliament_assets.warehouse.tables import TABLES
from parliament_assets_tests.support.ballots import ballot, modelled
from parliament_assets_tests.support.warehouse import rows, warehouse

GOODS = "fietsen boeken kaas thee zeep brood melk verf hout glas wol zout rijst bier wijn soep vis jam olie peper"
THINGS = [*GOODS.split(), "honing", "mosterd", "suiker", "koffie"]
NUMBERS = [f"2024Z{number:05}" for number in range(len(THINGS))]
SPLITS = ("A+60 B+50 C-40", "A-60 B+50 C+40", "A+60 B-50 C-40", "A-60 B-50 C+40")


def small_chamber(*more, order=1, splits=SPLITS, **given):
    """A motion on each of the things, known by its title only."""
    motions = [
        ballot(thing, splits[at % 4], f"2024-01-{at + 1:02}", kind="motion", is_adopted=True, case_number=NUMBERS[at])
        | {"title": f"Motie van het lid Vink over een verbod op {thing}"}
        for at, thing in enumerate(THINGS)
    ]
    positions = [
        {"window_id": "2024-Q1", "party": party, "x": x, "y": 0.0}
        for party, x in {"A": -1.0, "B": 0.0, "C": 1.0}.items()
    ]
    return modelled(*[*motions, *more][::order], party_positions=positions[::order], **given)


def asked(guide):
    return [question.motion_id for question in guide.questions]


@pytest.fixture(scope="module")
def chamber():
    return small_chamber(
        ballot("bare", SPLITS[0], "2024-02-01", title="Motie van het lid Vink", case_number="2024Z00099")
    )


@pytest.fixture(scope="module")
def demo_guide(demo_db):
    return default_guide(demo_db)


def test_answering_as_any_seated_party_puts_it_first_and_lands_near_it(demo_guide, demo_db):
    latest = (
        "select party, x, y from party_positions where not is_gone qualify rank() over (order by window_id desc) = 1"
    )
    places = {party: np.array(xy) for party, *xy in rows(demo_db, latest)}
    answers = answerable(demo_guide)
    assert len(demo_guide.questions) == 25
    assert answers.keys() == places.keys()
    assert tied_pairs(demo_guide) == []
    width = np.ptp([x for x, _ in places.values()])
    for party, place in places.items():
        assert np.linalg.norm(place_of(demo_guide.weights(), answers[party]) - place) < width / 10, party


def test_yes_or_no_to_everything_favours_neither_side(demo_guide):
    left, right = demo_guide.yes_agreement()
    assert abs(left - right) < 0.1
    x = demo_guide.parties.xy[:, 0]
    for answer in (1, -1):
        assert abs(place_of(demo_guide.weights(), np.full(25, answer))[0] - x.mean()) < np.ptp(x) / 10


def test_the_choice_spreads_over_topics_and_holds_no_request_twice(demo_guide, demo_db):
    ids = asked(demo_guide)
    assert rows(demo_db, "from recurrences where list_contains($1, earlier_id)", ids) == []
    per_topic = (
        "select count(*) from motion_topics where list_contains($1, motion_id) and topic_id >= 0 group by topic_id"
    )
    assert max(rows(demo_db, per_topic, ids)) <= (4,)


@pytest.mark.parametrize("seed", range(5))
def test_a_lopsided_pool_gives_a_fair_set_that_finds_the_one_vote_between_twins(seed):
    rng = np.random.default_rng(seed)
    x = np.linspace(-1, 1, 10)
    directions = rng.choice([-1, 1], 300, p=[0.8, 0.2])
    choices = np.where((x[:, None] - rng.uniform(-1, 1, 300)) * directions + rng.normal(0, 0.2, (10, 300)) > 0, 1, -1)
    choices[1] = choices[0]
    choices[1, 7] *= -1
    likeness = np.zeros((300, 300))
    likeness[100:200, 100:200] = np.inf
    chosen = choose(Pool(choices.astype(np.int8), np.column_stack([x, 0 * x]), rng.random(300), likeness), 25)
    assert 7 in chosen
    assert sum(100 <= at < 200 for at in chosen) <= 1
    assert all((one != other).any() for one, other in combinations(choices[:, chosen], 2))
    assert abs(choices[:5, chosen].mean() - choices[5:, chosen].mean()) < 0.2
    adds_for, adds_against, weights = answer_weights(choices[:, chosen].astype(np.int8), x).T
    assert (weights > 0).all()
    assert ((adds_for - adds_against) * (x @ choices[:, chosen]) >= -1e-9).all()  # a yes moves towards the backers


def test_the_order_of_the_records_does_not_matter(chamber):
    assert len(asked(default_guide(chamber))) == len(THINGS)
    assert asked(default_guide(small_chamber(order=-1))) == asked(default_guide(chamber))


def test_a_request_is_asked_once_and_names_nobody():
    def motion(name, subject):
        return ballot(name, SPLITS[0], "2024-03-01", kind="motion", is_adopted=True, title=f"Motie over {subject}")

    db = small_chamber(
        motion("opposite", "het toestaan van kaas"),
        motion("named", "de subsidie voor de boekhandel van Mus schrappen"),
        mp_metadata=[{"mp_id": "mus", "mp_name": "Mees Mus", "party": "A", "entry_date": date(2024, 1, 1)}],
        motion_texts=[{"motion_id": "thee", "body": "overwegende dat Mus gelijk heeft;"}],
    )
    motions = {motion["motion_id"]: motion for motion in guide_data(db, None)["motions"]}
    assert len(motions.keys() & {"kaas", "opposite"}) == 1
    assert "named" not in motions
    assert (motions["thee"]["statement"], motions["thee"]["body"]) == ("Een verbod op thee", None)


def test_too_few_clear_motions_give_no_guide():
    assert guide_data(modelled(ballot("one", SPLITS[0], kind="motion", is_adopted=True)), None)["motions"] == []
    assert guide_data(warehouse(), None)["motions"] == []


def test_motions_of_one_side_only_give_no_guide():
    assert default_guide(small_chamber(splits=2 * SPLITS[::2])).questions == []


def test_todays_parties_keep_their_votes_through_a_rename_or_merger_but_not_a_split():
    links = [("rename", "Old", "New"), ("merger", "A", "AB"), ("merger", "B", "AB"), ("split", "C", "Rebel")]
    db = modelled(
        ballot("agreed", "Old+30 A-20 B-20 C+50! Gone+30", "2024-01-16"),
        ballot("divided", "Old030 A+20 B-20 C-50 Gone+30", "2024-01-17"),
        ballot("latest", "New+30 AB-40 C+49 Rebel-1 Fresh+30", "2024-06-04"),
        party_lineage=[
            {"date": date(2024, 6, 1), "kind": kind, "predecessor": old, "successor": new} for kind, old, new in links
        ],
    )
    parties = seated_parties(db)
    assert parties.names == ["AB", "C", "Fresh", "New", "Rebel"]
    unseated = Ballot("unseated")
    assert parties.ballots(db, ["agreed", "divided"], date.min) == [
        [Ballot("tegen", ("A", "B")), Ballot("vergissing"), unseated, Ballot("voor", ("Old",)), unseated],
        [Ballot("verdeeld", ("A", "B")), Ballot("tegen"), unseated, Ballot("afwezig", ("Old",)), unseated],
    ]


def test_an_editors_list_keeps_its_order_typed_or_in_a_file(chamber, tmp_path):
    numbers = NUMBERS[::-1]
    (file := tmp_path / "stemhulp").write_text("Zaaknummer;Noot\n" + "".join(f"{one};ja\n" for one in numbers))
    for listed in (str(file), ",".join(numbers), " ".join([*numbers, numbers[0]]).lower()):
        guide, problem = edited_guide(chamber, listed)
        assert (asked(guide), problem) == (THINGS[::-1], None)


@pytest.mark.parametrize(
    ("listed", "cause", "count_asked"),
    [
        (",".join([*NUMBERS[:12], "2024Z99999", "2024Z1"]), "No vote was found for '2024Z99999', '2024Z1'", 12),
        (",".join([*NUMBERS[:12], "2024Z00099"]), "Neither a request nor a subject is known of '2024Z00099'", 12),
        (",".join(NUMBERS[:3]), "At least 10 different votes are needed, and it has 3", len(THINGS)),
        ("no-such-list.txt", "no-such-list.txt cannot be read", len(THINGS)),
    ],
)
def test_a_fault_in_the_list_is_named_and_never_stops_the_site(chamber, caplog, listed, cause, count_asked):
    with pytest.raises(ParliamentError, match=cause):
        check_list(chamber, listed)
    with caplog.at_level(logging.ERROR):
        data = guide_data(chamber, listed)
    assert cause in caplog.text
    assert (len(data["motions"]), data["is_edited"]) == (count_asked, count_asked == 12)


def test_an_editor_is_told_of_a_list_that_leans_or_leaves_parties_tied(chamber):
    assert weaknesses(edited_guide(chamber, ",".join(NUMBERS[::2]))[0]) == [
        "A reader who is for everything agrees 100% with the left and 0% with the right."
    ]
    tying = [number for at, number in enumerate(NUMBERS) if at % 4 in (0, 3)]
    assert weaknesses(edited_guide(chamber, ",".join(tying))[0]) == ["No motion tells these parties apart: 'A and B'."]


def test_the_guide_reads_only_the_tables_that_it_declares():
    db = small_chamber()
    before = guide_data(db, None)
    for name in TABLES.keys() - set(GUIDE_INPUTS):
        db.execute(f"create temporary view {name} as select 'undeclared'")
    assert guide_data(db, None) == before


def test_a_list_is_kept_for_later_runs_until_none_is_given(demo_db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "guide.txt").touch()
    for given, kept in (("guide.txt", str(file)), (None, str(file)), ("None", None), (None, None)):
        settings = Settings(data_dir=tmp_path / "data", guide_ids=given)
        record_folder(settings, ledger_of(demo_db, settings), SITE)
        assert Settings(data_dir=tmp_path / "data").guide_list == kept


def test_the_site_goes_stale_when_the_list_or_its_file_changes(demo_settings, demo_db, tmp_path):
    def recipe(listed):
        return ledger_of(demo_db, demo_settings.model_copy(update={"guide_ids": listed})).recipe(SITE)

    (file := tmp_path / "guide.txt").write_text(NUMBERS[0])
    recipes = [recipe(None), recipe(",".join(NUMBERS * 2)), recipe(str(file))]
    assert recipe(str(file)) == recipes[-1]
    file.write_text(NUMBERS[1])
    assert len({*recipes, recipe(str(file))}) == 4
