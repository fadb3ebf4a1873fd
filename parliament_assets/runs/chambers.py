"""Which chamber a warehouse holds. The real one and a fictional one never share a warehouse."""

from typing import TYPE_CHECKING

from parliament_assets.chamber.facts import Chamber
from parliament_assets.chamber.tweede_kamer import tweede_kamer
from parliament_assets.errors import ParliamentError
from parliament_assets.settings import Settings

if TYPE_CHECKING:
    from parliament_assets.demo.source import DemoSource


def demo_source(demo: str) -> "DemoSource":
    from parliament_assets.demo.source import DemoSource  # a look at the real source need not import NumPy

    return DemoSource(*map(int, demo.split(",")))


def chamber_of(facts: dict[str, str]) -> Chamber:
    return demo_source(facts["demo"]).chamber if "demo" in facts else tweede_kamer()


def chamber_facts(demo: str | None) -> dict[str, str]:
    facts = {"demo": demo} if demo else {}
    chamber = chamber_of(facts)
    return facts | {"chamber": chamber.name, "is_fictional": str(chamber.is_fictional).lower()}


def refuse_mixing(settings: Settings, facts: dict[str, str], demo: str | None) -> None:
    if "chamber" in facts and facts.get("demo") != demo:
        held = "a fictional chamber" if "demo" in facts else "real votes"
        raise ParliamentError(f"{settings.warehouse} holds {held}, and chambers never mix. Use another data folder.")
