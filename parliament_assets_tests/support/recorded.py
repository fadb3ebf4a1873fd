"""One build of all recorded votes, 2008 to 2026, for the tests that need real records."""

import json
import subprocess
import sys
import tempfile
from functools import cached_property
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.ingest.motions import fetch_motions
from parliament_assets.quarters import Quarter
from parliament_assets.settings import Settings
from parliament_assets.sources.odata.client import connect
from parliament_assets.sources.odata.source import ODataSource
from parliament_assets.warehouse.reading import read_warehouse
from parliament_assets_tests.support.commands import parliament

BUILD = ("build", "--from", "2008-Q3", "--to", "2026-Q4", "--tables-only")
# With texts as PDF, with old spellings, and with texts as XML.
IN_BOTH_VERSIONS = (Quarter(2009, 1), Quarter(2019, 4), Quarter(2025, 3))


def build_recorded(shared, replay, folder):
    """Through v5, by the command itself. What needs the server is kept too, since that takes long to start."""
    with tempfile.TemporaryDirectory() as joined:
        parts = (shared / "corpus", shared / "corpus-older")
        subprocess.run([sys.executable, shared / "replay" / "join.py", joined, *parts], check=True)
        with replay(joined) as api:
            printed = parliament(folder, *BUILD, "--api-url", api.v5_url).stdout
            (folder / "run.json").write_text(json.dumps(api.stats() | {"printed": printed}))
            v4 = ODataSource(connect(api.v4_url, 0.01))
            motions = pa.concat_tables(fetch_motions(v4, tweede_kamer(), quarter) for quarter in IN_BOTH_VERSIONS)
            pq.write_table(motions, folder / "v4.parquet")


class Recorded:
    def __init__(self, shared, folder):
        self._shared, self.settings, self.v4_motions = shared, Settings(data_dir=folder), folder / "v4.parquet"
        self._warehouse = self.settings.warehouse
        self.run = json.loads((folder / "run.json").read_text())  # the server's counts, and what was `printed`

    @cached_property
    def score(self):
        """Of 2022-Q1 to 2026-Q2, since that scorer knows no other quarters."""
        with tempfile.TemporaryDirectory() as folder:
            with duckdb.connect(part := Path(folder, "part.duckdb")) as db, read_warehouse(self._warehouse) as whole:
                for table in ("motions", "party_positions", "embeddings"):
                    rows = whole.sql(f"from {table} where window_id between '2022-Q1' and '2026-Q2'")
                    db.from_arrow(rows.to_arrow_table()).create(table)
            return self._scored_by("score.py", part)

    @cached_property
    def claims(self):
        return self._scored_by("score_claims.py", self._warehouse)

    def _scored_by(self, script, warehouse):
        return json.loads(subprocess.check_output([sys.executable, self._shared / script, warehouse]))
