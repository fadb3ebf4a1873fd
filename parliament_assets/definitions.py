"""The Dagster code location: `dagster dev` and `parliament ui` load `defs` from here."""

import dagster as dg

from parliament_assets.orchestration.assembly import build_definitions
from parliament_assets.settings import load_settings


@dg.definitions
def defs() -> dg.Definitions:
    return build_definitions(load_settings())
