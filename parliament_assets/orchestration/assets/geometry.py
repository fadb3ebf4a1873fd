"""From votes to each quarter's SVD, the aligned chain, and the compass."""

from parliament_assets.compass.chain import build_svd_vectors
from parliament_assets.compass.positions import build_compass
from parliament_assets.compass.windows import build_window_svd
from parliament_assets.orchestration.runs.run import Run
from parliament_assets.orchestration.table_assets import table_asset
from parliament_assets.quarters import Quarter
from parliament_assets.warehouse.tables import geometry
from parliament_assets.warehouse.writing import Rows


@table_asset(geometry.WINDOWS, geometry.WINDOW_SVD, group="geometry")
def window_svd(run: Run, quarters: list[Quarter]) -> dict[str, Rows]:
    return build_window_svd(run.db, run.settings, quarters)


@table_asset(geometry.SVD_VECTORS, geometry.WINDOW_ALIGNMENTS, group="geometry")
def svd_vectors(run: Run, quarters: list[Quarter]) -> dict[str, Rows]:
    return build_svd_vectors(run.db, run.settings, quarters)


@table_asset(
    geometry.POLITICAL_AXES,
    geometry.PARTY_POSITIONS,
    geometry.MP_POSITIONS,
    geometry.MOTION_POSITIONS,
    geometry.WINDOW_FIT,
    geometry.PARTY_MOVES,
    geometry.AXIS_MOTIONS,
    geometry.TURNING_POINTS,
    geometry.EVENT_MOVES,
    group="compass",
)
def compass(run: Run, _: list[Quarter]) -> dict[str, Rows]:
    return build_compass(run.db)
