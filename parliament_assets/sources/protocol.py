"""What the pipeline asks of a source of records. The OData API and the demo's generator both provide it."""

from collections.abc import Sequence
from typing import Any, Protocol

from parliament_assets.quarters import Quarter

# A live (not deleted) record under its v4 field names, with related records nested as `$expand` gives them.
# odata/shapes.py lists the fields of each.
Record = dict[str, Any]
MAX_DOCUMENT_BYTES = 20_000_000  # of a file, and of the text inside a DOCX once unpacked


class Source(Protocol):
    def decisions(self, quarter: Quarter) -> list[Record]:
        """Each Besluit with votes, in the shape DECISION."""

    def documents(self, case_ids: Sequence[str], quarter: Quarter | None = None) -> dict[str, list[Record]]:
        """By the Id of a Zaak, each Document of it, in the shape DOCUMENT. Their votes' quarter saves queries."""

    def file(self, entity: str, record_id: str, *, patient: bool = True) -> bytes:
        """The file of a Document or DocumentPublicatie, or `MissingFile`. If patient, it waits out an outage."""

    def seats(self) -> list[Record]:
        """Each FractieZetelPersoon, in the shape SEAT."""


class MissingFile(Exception):
    """Its message says why, in a few words."""


class UnreachableFile(MissingFile):
    """The source refused it or failed to answer, so the file may well exist."""


class FilesUnavailable(UnreachableFile):
    """The cause is not this file's own: the source is down, or keeps its files where we do not go."""
