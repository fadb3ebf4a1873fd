import csv
import io
import random

import numpy as np
import pytest

from parliament_assets.compass.scaling.coding import Coding
from parliament_assets.errors import ParliamentError

PLAIN = "actor,a,b,c\nAnna,1,-1,\nBért,-1,1,1\nCas,1,1,-1\n"
ACTORS, VOTES = ["Anna", "Bért", "Cas"], [[1, -1, np.nan], [-1, 1, 1], [1, 1, -1]]


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        "sep=;\n" + PLAIN.replace(",", ";"),
        PLAIN.replace(",", "\t"),
        PLAIN.replace(",", " | "),
        "Votes of 2024,,,\nExported,2024-12-01\n,,,\n" + PLAIN + ",,,\nSource: the clerk\n",
        PLAIN.split("\n", 1)[1],
        PLAIN.replace("actor,", ""),
        PLAIN.replace("a,b,c", "0,1,2"),
        PLAIN.replace("Cas", "actor,a,b,c\nCas"),
        ",actor,a,,b,c,\n,Anna,1,,-1,,\n\n,Bért,-1,,1,1,\n,Cas,1,,1,-1,\n",
        "actor;a;b;c\nAnna;1,0;-1,0;\nBért;−1;+1;1.0\nCas;1;1.00E+00;-1.00\n",
        ",who,a,b,c\n0,Anna,1,-1,\n1,Bért,-1,1,1\n2,Cas,1,1,-1\n",
        "actor,a,b,c\nAnna,1,0,NA\nBért,0,1,1\nCas,1,1,0\n",
        "naam,a,b,c\nAnna,Voor,TEGEN,Niet deelgenomen\nBért,tegen,voor,voor\nCas,voor,voor,tegen\n",
        "id,party,name,a,b,c,state\n1,D,Anna,Yea,Nay,absent,AL\n2,R,Bért,no,yes,yes,NY\n3,D,Cas,yea,yea,nay,AL\n",
    ],
)
def test_the_same_votes_however_they_were_saved(read, content):
    matrix = read(content)
    assert matrix.actors == ACTORS
    np.testing.assert_array_equal(matrix.votes, VOTES)


@pytest.mark.parametrize("seed", range(30))
def test_any_matrix_comes_back(read, seed):
    rng = random.Random(seed)
    actors = [f'Name {i}, "the {rng.choice(";|,é")}"' for i in range(rng.randint(3, 9))]
    count = rng.randint(3, 30)
    votes = [[rng.choice([1, -1]), *rng.choices([1, -1, np.nan], k=count - 1)] for _ in actors]
    yes, no, absent = rng.choice([("1", "-1", ""), ("1", "0", "NA"), ("Voor", "Tegen", "-"), ("1,0", "-1,0", "")])
    text = io.StringIO()
    writer = csv.writer(text, delimiter=rng.choice(",;\t"), quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
    writer.writerow(["", *range(1, count + 1)])
    writer.writerows([a, *({1: yes, -1: no}.get(v, absent) for v in row)] for a, row in zip(actors, votes, strict=True))
    matrix = read(text.getvalue())
    assert matrix.actors == actors
    np.testing.assert_array_equal(matrix.votes, votes)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PLAIN.replace("-1,\n", "-1,0\n"), r"'0' on line 2, column 4 \('c'\).*'-1' on line 3.*--absent 0"),
        (PLAIN.replace("Cas,1,1", "Cas,1,maybe"), r"'maybe' on line 4, column 3 \('b'\), is no known vote"),
        (PLAIN.replace("1,1,-1\n", "1,1,oops\n"), r"'oops' on line 4"),
        (PLAIN.replace("Cas", "Anna"), "'Anna' is on line 2 and on line 4"),
        (PLAIN.replace("Cas", ""), "Line 4 names no actor"),
        (PLAIN.replace("Cas", "Cas, J."), "Line 4 has more cells than the header"),
        (PLAIN.replace("Anna", '"Anna'), "Line 2 is not valid CSV"),
        (PLAIN.encode("cp1252"), "Line 3 is not UTF-8"),
        (PLAIN.encode("utf-16"), "Line 1 is not UTF-8"),
        ("a,b,c\n1,-1,1\n-1,1,1\n", "No column names the actors"),
        ("actor,a,b\nAnna,x,z\nCas,z,x\n", "No column holds votes"),
        ("actor,a,b\n", "no table of votes"),
        ("", "no table of votes"),
    ],
)
def test_what_is_unclear_is_named(read, content, message):
    with pytest.raises(ParliamentError, match=message):
        read(content)


def test_options_settle_codes_and_columns(read):
    content = "party,who,new,a,b,c\nD,Anna,1,1,6,9\nR,Bért,0,4,2,1\nD,Cas,1,3,1,6\n"
    matrix = read(content, Coding(["1,2,3"], ["4", "5,6"], ["0,9"]), actor="WHO", ignore=["3"])
    assert matrix.actors == ACTORS
    np.testing.assert_array_equal(matrix.votes, VOTES)
    assert "Not read as votes: column 1 ('party'), column 3 ('new')." in matrix.notes
