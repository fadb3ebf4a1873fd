"""How far the site's places within a topic agree with the compass of that topic.

`python -m benchmarks.topic_sides DATA_DIR` takes a data folder with topics and a site.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.measuring import report
from parliament_assets.queries.compass import compass
from parliament_assets.queries.view import NoCompass
from parliament_assets.settings import Settings
from parliament_assets.warehouse.reading import read_warehouse


def against_the_compass(settings: Settings) -> None:
    names = [row["party"] for row in _site_rows(settings, "parties")]
    topics = [row for row in _site_rows(settings, "topic_sides") if row["period"] == "all" and row["topic_id"]]
    correlations = []
    with read_warehouse(settings.warehouse) as db:
        for topic in topics:
            try:
                found = compass(db, settings, f"{topic['first_day']}..{topic['last_day']}", topic=topic["topic_id"])
            except NoCompass:
                continue
            x = {position.party: position.x for position in found.positions}
            pairs = [(count / total, x[names[party]]) for party, count, total in topic["parties"] if names[party] in x]
            correlations.append(np.corrcoef(np.transpose(pairs))[0, 1])
    report("topics on which the site places parties", f"{len(topics)} of {len(_site_rows(settings, 'topics'))}")
    spread = f"median {np.median(correlations):.2f}, lowest {min(correlations):.2f}"
    report(f"correlation with x of `compass --topic`, over {len(correlations)} topics", spread)


def _site_rows(settings: Settings, name: str) -> list[dict[str, Any]]:
    script = (settings.site_dir / "data" / f"{name}.js").read_text(encoding="utf-8")
    heading, rows = json.loads(f"[{script.removeprefix('receive(').rstrip().removesuffix(');')}]")
    return [dict(zip(heading["columns"], row, strict=True)) for row in rows]


if __name__ == "__main__":
    against_the_compass(Settings(data_dir=Path(sys.argv[1])))
