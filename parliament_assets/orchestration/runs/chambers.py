"""Which chamber a warehouse holds. The real one and a fictional one never share a warehouse."""

from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from parliament_assets.chamber.model import Chamber
from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.errors import ParliamentError
from parliament_assets.settings import Settings
from parliament_assets.warehouse.ledger import Ledger
from parliament_assets.warehouse.reading import read_info

if TYPE_CHECKING:
    from parliament_assets.sources.demo.source import DemoSource


def demo_source(demo: str) -> "DemoSource":
    from parliament_assets.sources.demo.source import DemoSource  # a look at the real source need not import NumPy

    return DemoSource(*map(int, demo.split(",")))


def chamber_of(info: dict[str, str]) -> Chamber:
    return demo_source(info["demo"]).chamber if "demo" in info else tweede_kamer()


def ledger_of(db: DuckDBPyConnection, settings: Settings) -> Ledger:
    info = read_info(db)
    return Ledger(db, settings.remembering(info), chamber_of(info))


def chamber_info(demo: str | None) -> dict[str, str]:
    info = {"demo": demo} if demo else {}
    chamber = chamber_of(info)
    return info | {"chamber": chamber.name, "is_fictional": str(chamber.is_fictional).lower()}


def refuse_mixing(settings: Settings, info: dict[str, str], demo: str | None) -> None:
    if "chamber" in info and info.get("demo") != demo:
        held = "a fictional chamber" if "demo" in info else "real votes"
        raise ParliamentError(f"{settings.warehouse} holds {held}, and chambers never mix. Use another data folder.")
