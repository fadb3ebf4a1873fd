import csv
import hashlib
import json
import re
import shutil
import subprocess

import pyarrow.parquet as pq
import pytest

from parliament_assets import __version__
from parliament_assets.errors import ParliamentError
from parliament_assets.export import tables as module
from parliament_assets.export.tables import export
from parliament_assets.warehouse.writing import write_info
from parliament_assets_tests.support.ballots import ballot, modelled


@pytest.fixture(scope="module")
def db():
    db = modelled(
        ballot("b", "A+2 Bé-1 C0", title='=HYPERLINK("x")', case_ids=["1", "2"]),
        ballot("a", "A.p+ A.q- Bé.r+", "2024-02-06", title="Oekraïne;\nsteun"),
        mp_metadata=[{"mp_id": mp_id, "mp_name": "Jansen", "party": "A", "source": "seats"} for mp_id in "pq"],
        motion_texts=[{"motion_id": "a", "body": "x" * 40_000}],
    )
    write_info(db, {"chamber": "Polderkamer", "is_fictional": "true"})
    return db


def read(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_parquet_holds_the_rows_as_they_are_and_no_vectors_unasked(db, tmp_path):
    files = dict(export(db, tmp_path / "out", "parquet"))
    assert files["motions.parquet"] == 2
    assert "embeddings.parquet" not in files
    assert pq.read_table(tmp_path / "out/motions.parquet")["title"].to_pylist()[0] == '=HYPERLINK("x")'
    assert "Fictional data" in (tmp_path / "out/README.md").read_text(encoding="utf-8")
    assert export(db, tmp_path / "out", "parquet", ["embeddings"]) == [("embeddings.parquet", 0)]


@pytest.mark.parametrize(("format", "delimiter", "share"), [("csv", ",", "0.6"), ("csv-nl", ";", "0,6")])
def test_csv_opens_in_a_spreadsheet(db, tmp_path, format, delimiter, share):
    export(db, tmp_path, format)
    assert (tmp_path / "motions.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    first, second = read(tmp_path / "motions.csv", delimiter)
    assert (first["title"], second["title"]) == ('\'=HYPERLINK("x")', "Oekraïne;\nsteun")
    assert first["case_ids"] == ('["1","2"]' if format == "csv" else "1, 2")
    assert first["voting_results"].startswith('[{"actor"' if format == "csv" else "actor: A, party: A, vote: voor")
    assert read(tmp_path / "motion_controversy.csv", delimiter)[0]["controversy"].startswith(share)


def test_what_excel_cannot_hold_is_split_or_cut_with_a_warning(db, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(module, "SHEET_ROWS", 3)
    files = export(db, tmp_path, "csv", ["party_votes", "motion_texts"])
    assert files[:2] == [("party_votes.csv", 3), ("party_votes.part2.csv", 2)]
    assert [row["party"] for row in read(tmp_path / "party_votes.part2.csv")] == ["A", "Bé"]
    assert len(read(tmp_path / "motion_texts.csv")[0]["body"]) == 32_766
    assert "motion_texts.body" in caplog.text


def test_matrices_are_in_order_of_date_and_absence_is_missing(db, tmp_path):
    export(db, tmp_path, "csv-nl", ["party_matrix", "member_matrix"])
    assert (tmp_path / "party_matrix.csv").read_text(encoding="utf-8") == "actor,b,a\nA,1,NA\nBé,0,1\n"
    assert (tmp_path / "member_matrix.csv").read_text(encoding="utf-8").splitlines() == [
        "actor,a",
        "Bé.r (Bé),1",
        "Jansen (A) p,1",
        "Jansen (A) q,0",
    ]


def test_pscl_reads_the_matrix(db, tmp_path):
    if not shutil.which("Rscript") or subprocess.run(["Rscript", "-e", "library(pscl)"], check=False).returncode:
        pytest.skip("needs R with pscl")
    export(db, tmp_path, "parquet", ["party_matrix"])
    script = """
        votes <- as.matrix(read.csv("party_matrix.csv", row.names = 1, check.names = FALSE, encoding = "UTF-8"))
        rc <- pscl::rollcall(votes, legis.names = rownames(votes), vote.names = colnames(votes))
        cat(rc$n, rc$m, pscl::convertCodes(rc))"""
    assert subprocess.check_output(["Rscript", "-"], input=script, cwd=tmp_path, text=True) == "2 2 1 0 NA 1"


def test_a_table_is_added_and_the_others_are_brought_up_to_date(tmp_path):
    export(modelled(ballot("a", "A+2 B-1")), tmp_path)
    before = set(contents(tmp_path))
    assert export(modelled(ballot("a", "A+2 B-1"), ballot("b", "A+2")), tmp_path, "parquet", ["mp_votes"])[1:] == []
    assert set(contents(tmp_path)) == before | {"mp_votes.parquet"}
    assert pq.read_table(tmp_path / "motions.parquet").num_rows == 2
    assert set(json.loads((tmp_path / "parliament-export.json").read_text())["files"]) > {"motions.parquet"}


def test_csv_outlasts_a_later_parquet_export_and_is_marked_as_older(db, tmp_path, caplog):
    export(modelled(ballot("a", "A+2 B-1", "2023-05-09")), tmp_path, "csv", ["motions"])
    earlier = (tmp_path / "motions.csv").read_bytes()
    for _ in range(2):
        export(db, tmp_path)
    assert (tmp_path / "motions.csv").read_bytes() == earlier
    for text in (caplog.text, (tmp_path / "README.md").read_text(encoding="utf-8")):
        assert re.search("CSV are of an earlier export, made from 1 vote.* up to 2023-05-09", text)


def test_an_export_records_what_a_citation_needs(tmp_path):
    db = modelled(ballot("a", "A+2 B-1", kind="bill"), ballot("b", "A+2 B-1", "2024-05-07", kind="bill"))
    write_info(db, {"chamber": "Tweede Kamer", "vote_weight": "0.3", "embedding_url": "http://127.0.0.1:9/private"})
    db.execute("""insert into internal.source_cursor values ('{"read_at": "2024-06-01T10:00:00+00:00"}')""")
    export(db, tmp_path, "csv", ["motions"], kind="bill")
    export(db, tmp_path, "parquet", ["motions"], kind="bill")
    summary = json.loads((tmp_path / "parliament-export.json").read_text())
    assert summary["citation"] == (
        "Votes in the Tweede Kamer, 2024-01-16 to 2024-05-07 (kind bill; 2 votes) [data set]. "
        f"Parliament Assets {__version__}. Source: Tweede Kamer der Staten-Generaal, Open Data Portaal "
        "(https://opendata.tweedekamer.nl), retrieved 2024-06-01."
    )
    assert summary["citation"] in (tmp_path / "README.md").read_text(encoding="utf-8")
    assert (summary["settings"], summary["selection"]) == ({"vote_weight": "0.3"}, "kind bill")
    sums = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in sorted(tmp_path.glob("motions.*"))}
    assert (len(sums), summary["sha256"]) == (2, sums)
    assert (tmp_path / "SHA256SUMS").read_text().splitlines() == [f"{digest}  {name}" for name, digest in sums.items()]


def test_a_selection_narrows_the_votes_and_keeps_its_folder(db, tmp_path, caplog):
    files = dict(export(db, tmp_path, "csv", words="oekraine"))
    assert (files["motions.csv"], files["party_votes.csv"], files["mp_metadata.csv"]) == (1, 2, 2)
    assert "party_agreement.csv" not in files
    assert (tmp_path / "party_matrix.csv").read_text(encoding="utf-8") == "actor,a\nBé,1\n"
    export(db, tmp_path, "csv", ["party_agreement"], words="oekraine")
    for text in (caplog.text, (tmp_path / "README.md").read_text(encoding="utf-8")):
        assert "Computed over all votes, whatever the selection: party_agreement." in text
    with pytest.raises(ParliamentError, match="another selection: words 'oekraine'"):
        export(db, tmp_path, "csv", ["mp_votes"])
    with pytest.raises(ParliamentError, match="nothing to export"):
        export(db, tmp_path / "none", words="blorptang")


def test_a_part_that_is_no_longer_needed_goes(db, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(module, "SHEET_ROWS", 3)
        export(db, tmp_path, "csv", ["party_votes"])
    export(db, tmp_path, "csv", ["motions"])
    assert sorted(path.name for path in tmp_path.glob("*.csv")) == ["motions.csv", "party_votes.csv"]


def test_an_export_without_a_manifest_is_taken_over(db, tmp_path):
    (folder := tmp_path / "out").mkdir()
    listed = ["motions.parquet", "dropped.parquet", "README.md", "../outside.parquet", "notes.R"]
    for name in [*listed, "mine.parquet"]:
        (folder / name).write_text("earlier")
    (folder / "parliament-export.json").write_text(json.dumps({"files": [*listed, "parliament-export.json"]}))
    export(db, folder, "parquet", ["motions"])
    assert pq.read_table(folder / "motions.parquet").num_rows == 2
    assert not (folder / "dropped.parquet").exists()
    assert {(folder / name).read_text() for name in ("../outside.parquet", "notes.R", "mine.parquet")} == {"earlier"}


def test_any_name_will_do_for_the_folder(db, tmp_path):
    export(db, folder := tmp_path / "a?b #%20[c]*'\"", "parquet", ["motions"])
    assert (folder / "motions.parquet").read_bytes().startswith(b"PAR1")


def test_a_failure_leaves_the_earlier_export(db, tmp_path, monkeypatch):
    def disk_full(*_):
        raise OSError("No space left on device")

    export(db, tmp_path, "csv", ["motions"])
    before = contents(tmp_path)
    monkeypatch.setattr(module, "write_matrix", disk_full)
    with pytest.raises(ParliamentError, match="No space left"):
        export(db, tmp_path, "parquet", ["motions", "party_matrix"])
    assert contents(tmp_path) == before


def test_bad_requests_name_their_cause(db, tmp_path):
    with pytest.raises(ParliamentError, match="Did you mean motions"):
        export(db, tmp_path, "csv", ["motion"])
    with pytest.raises(ParliamentError, match="not a format"):
        export(db, tmp_path, "xlsx")
    with pytest.raises(ParliamentError, match="user who does not exist"):
        export(db, "~no-such-user/a")
    (tmp_path / "file").touch()
    with pytest.raises(ParliamentError, match="needs a folder"):
        export(db, tmp_path / "file")
