"""The numerical cores on their own, in this process."""

import time
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.measuring import report
from parliament_assets.compass.chain import build_svd_vectors
from parliament_assets.compass.positions import build_compass
from parliament_assets.compass.windows import build_window_svd
from parliament_assets.quarters import Quarter
from parliament_assets.settings import Settings
from parliament_assets.similarity.neighbours import nearest
from parliament_assets.warehouse.reading import read_warehouse


def geometry_cpu_seconds(data_dir: Path) -> float:
    """With their reads, the uncertainty and the held-out fit. On one thread: idle threads spin."""
    settings, quarters = Settings(data_dir=data_dir), Quarter(2022, 1).through(Quarter(2026, 2))
    with read_warehouse(settings.warehouse) as db, threadpool_limits(1):
        db.execute("set threads = 1")
        start = time.process_time()
        build_window_svd(db, settings, quarters)
        build_svd_vectors(db, settings, quarters)
        build_compass(db)
        return time.process_time() - start


def against_faiss(_: Path) -> None:
    """the exact ten nearest among 28,000 vectors of 2,560"""
    import faiss

    vectors = np.random.default_rng(0).standard_normal((28_000, 2_560), dtype=np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    start = time.perf_counter()
    (index := faiss.IndexFlatIP(vectors.shape[1])).add(vectors)
    theirs = index.search(vectors, 11)[1][:, 1:]
    middle = time.perf_counter()
    ours = nearest(vectors, 10).columns.reshape(-1, 10)
    seconds = time.perf_counter() - middle
    same = (np.sort(ours) == np.sort(theirs)).all(axis=1).sum()
    report("FAISS IndexFlatIP", f"{middle - start:.1f} s")
    report("ours", f"{seconds:.1f} s", f"{(middle - start) / seconds:.1f} times faster; the same ten for {same:,} rows")
