"""The fields that a build can do without. One that the API lacks is left out of queries, and reads as null."""

import logging
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace

from parliament_assets.sources.odata.failures import ApiError
from parliament_assets.sources.odata.shapes import Shape, ShapeError
from parliament_assets.sources.protocol import Record

log = logging.getLogger(__name__)
# None of them decides which votes there are, on what day, or how they count.
OPTIONAL = {
    "Activiteit": {"Aanvangstijd"},
    "Agendapunt": {"Onderwerp", "Volgorde"},
    "Besluit": {"BesluitTekst", "AgendapuntZaakBesluitVolgorde"},
    "Document": {"DocumentNummer", "Volgnummer"},
    "DocumentVersie": {"ExterneIdentifier"},
    "Fractie": {"NaamNL"},
    "Persoon": {"Roepnaam", "Initialen"},
    "Stemming": {"Vergissing"},
    "Zaak": {"Kabinetsappreciatie", "Titel", "Volgnummer"},
    "ZaakActor": {"ActorFractie"},
}


class LackingFields:
    """Found by asking for each, since the wording of a refusal is nowhere promised."""

    def __init__(self, read_one: Callable[[Shape], object]) -> None:
        self._read_one, self._lock = read_one, threading.Lock()
        self._by_entity: dict[str, set[str]] = {}

    @property
    def names(self) -> list[str]:
        return sorted(f"{entity}.{name}" for entity, names in self._by_entity.items() for name in names)

    def read(self, shape: Shape, query: Callable[[Shape], list[Record]]) -> list[Record]:
        """What the query gives for as much of the shape as the API has."""
        asked = self._reduced(shape)
        try:
            records = query(asked)
        except (ApiError, ShapeError) as error:
            if not _is_refusal(error):
                raise
            self._look_into(shape)
            if self._reduced(shape) == asked:
                raise
            return self.read(shape, query)
        if asked != shape:
            self._fill(shape, records)
        return records

    def _look_into(self, shape: Shape) -> None:
        with self._lock:
            for part in _parts(shape):
                entity, optional = part.entity, OPTIONAL.get(part.entity, set())
                if entity in self._by_entity or optional.isdisjoint(part.fields.split()):
                    continue
                is_lacking = not self._has(entity, *sorted(optional)) and self._has(entity)
                lacking = {name for name in optional if is_lacking and not self._has(entity, name)}
                self._by_entity = self._by_entity | {entity: lacking}
                for name in sorted(lacking):
                    log.warning("The API has no field %s.%s; what comes from it stays empty.", entity, name)

    def _has(self, entity: str, *fields: str) -> bool:
        try:
            self._read_one(Shape(entity, " ".join(fields)))
        except (ApiError, ShapeError) as error:
            if _is_refusal(error):
                return False
            raise
        return True

    def _reduced(self, shape: Shape) -> Shape:
        if not any(self._by_entity.values()):
            return shape
        lacking = self._by_entity.get(shape.entity, ())
        kept = " ".join(name for name in shape.fields.split() if name not in lacking) if lacking else shape.fields
        one, many = ({name: self._reduced(to) for name, to in related.items()} for related in (shape.one, shape.many))
        return replace(shape, fields=kept, one=one, many=many)

    def _fill(self, shape: Shape, records: list[Record]) -> None:
        for name in self._by_entity.get(shape.entity, set()).intersection(shape.fields.split()):
            for record in records:
                record[name] = None
        for name, related in shape.one.items():
            self._fill(related, [record[name] for record in records if record[name]])
        for name, related in shape.many.items():
            self._fill(related, [child for record in records for child in record[name]])


def _is_refusal(error: ApiError | ShapeError) -> bool:
    return isinstance(error, ShapeError) or error.status == 400


def _parts(shape: Shape) -> Iterator[Shape]:
    yield shape
    for related in (shape.one | shape.many).values():
        yield from _parts(related)
