"""Runs the benchmarks and prints a line for each figure. All traffic stays on loopback."""

import argparse
import tempfile
from pathlib import Path

from benchmarks import compass, corpus, generated, guide, kernels, relatives, topics, unattended, vote_files
from benchmarks.measuring import SHARED

# With whether it needs the recorded corpus and its replay server.
SECTIONS = {
    "corpus": (corpus.build_and_read, True),
    "latency": (corpus.with_latency, True),
    "recipe": (corpus.against_plain_recipe, True),
    "sitting": (unattended.new_sitting_in_corpus, True),
    "kills": (unattended.random_kills, True),
    "topics": (topics.topics_of_corpus, True),
    "relatives": (relatives.relatives_of_corpus, True),
    "compass": (compass.on_recorded_votes, True),
    "guide": (guide.on_corpus, True),
    "planted": (compass.on_planted_votes, False),
    "faiss": (kernels.against_faiss, False),
    "demo": (generated.first_demo, False),
    "decade": (unattended.new_sitting_in_decade, True),
    "disk": (unattended.size_on_disk, True),
    "files": (vote_files.long_files, False),
    "scale": (generated.ten_times_the_motions, False),
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)}; all if none is given")
chosen = parser.parse_args().sections or list(SECTIONS)
if unknown := set(chosen) - SECTIONS.keys():
    parser.error(f"no section {', '.join(unknown)}")
for name in chosen:
    run, needs_shared = SECTIONS[name]
    print(f"\n{name}: {run.__doc__}", flush=True)
    if needs_shared and not SHARED.is_dir():
        print(f"  skipped: needs {SHARED}")
        continue
    with tempfile.TemporaryDirectory() as folder:
        run(Path(folder))
