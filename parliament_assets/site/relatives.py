"""Who voted differently on a motion and each of its close relatives, in the form that its page reads."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from parliament_assets.similarity.sides import FOR, compare_sides
from parliament_assets.similarity.stored import places_in


def relative_sides(db: DuckDBPyConnection) -> pa.Table:
    """Per motion number a list for each row of `relative_pairs`, which must be registered with the other numberings.

    A list holds the number of parties compared, and then for each that differs its number at the later vote, its
    number at the earlier one, and 1 if the later vote was for.
    """
    motion_ids = db.sql("select motion_id from motion_numbers order by n").to_arrow_table().column(0).to_pylist()
    parties = [party for (party,) in db.sql("select party from party_numbers order by number").fetchall()]
    pairs = db.sql("select n, other_n from relative_pairs").fetchnumpy()
    own, other = np.asarray(pairs["n"]), np.asarray(pairs["other_n"])
    sides = compare_sides(db, motion_ids, np.minimum(own, other), np.maximum(own, other))
    numbers = places_in(parties, sides.names).astype(np.int16)
    differences = np.column_stack([numbers[sides.parties], numbers[sides.earlier_parties], sides.later_votes == FOR])
    starts = differences.shape[1] * np.searchsorted(sides.pairs, np.arange(len(own) + 1))
    values = np.insert(differences.ravel(), starts[:-1], sides.count_compared)
    per_pair = pa.LargeListArray.from_arrays(starts + np.arange(len(starts)), values)
    per_motion = pa.LargeListArray.from_arrays(np.searchsorted(own, np.arange(len(motion_ids) + 1)), per_pair)
    return pa.table({"n": np.arange(len(motion_ids)), "relative_sides": per_motion})
