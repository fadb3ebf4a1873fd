"""The rows that the stand-in serves, and the edits that a test makes to them."""

import threading
from collections import defaultdict
from datetime import UTC, datetime

from parliament_assets.quarters import dutch_date
from parliament_assets_tests.support.stand_in.model import FIELDS


class Store:
    """Rows are flat and have their v4 names. A link reads `{"Besluit": id, "Zaak": id}`."""

    def __init__(self, rows=None, links=(), resources=None, until=None):
        self.lock = threading.RLock()
        self.rows = {entity: {row["Id"]: dict(row) for row in (rows or {}).get(entity, ())} for entity in FIELDS}
        self.resources = {}
        self._links = defaultdict(set)  # by (entity, Id, related entity)
        self._children = {}  # by (entity, key), made when first needed
        self._hidden = {"Besluit": {}, "Stemming": {}}
        self.upsert(links=links, resources=resources)
        if until:
            self._move(self.rows, self._hidden, lambda day: day >= str(until), {})

    def related(self, entity, row, relation):
        """A row or None for a parent, else a list."""
        rows = self.rows[relation.target]
        if relation.kind == "parent":
            return rows.get(row.get(relation.key))
        if relation.kind == "linked":
            return [rows[other] for other in self._links.get((entity, row["Id"], relation.target), ()) if other in rows]
        if (index := (relation.target, relation.key)) not in self._children:
            self._children[index] = defaultdict(list)
            for child in rows.values():
                self._children[index][child.get(relation.key)].append(child)
        return self._children[index].get(row["Id"], [])

    def upsert(self, entity=None, rows=(), links=(), unlinks=(), resources=None, stamp=None):
        """Merges by Id, and stamps these rows only. A resource of None is taken away."""
        with self.lock:
            self._children.clear()
            for row in rows:
                stored = self.rows[entity].setdefault(row["Id"], {"Verwijderd": False})
                stored.update(row, ApiGewijzigdOp=stamp or _now())
            for change, pairs in ((set.add, links), (set.discard, unlinks)):
                for (one, one_id), (other, other_id) in (pair.items() for pair in pairs):
                    change(self._links[one, one_id, other], other_id)
                    change(self._links[other, other_id, one], one_id)
            for name, content in (resources or {}).items():
                self.resources[name] = content.encode() if isinstance(content, str) else content

    def delete(self, entity, ids):
        """Leaves tombstones, without fields, links or file. Their children stay."""
        with self.lock:
            for record_id in ids:
                self.rows[entity][record_id] = {}
                links = [
                    {entity: record_id, other: other_id}
                    for other in FIELDS
                    for other_id in self._links.get((entity, record_id, other), ())
                ]
                tombstone = {"Id": record_id, "Verwijderd": True, "GewijzigdOp": _now()}
                self.upsert(entity, [tombstone], unlinks=links, resources={f"{entity}/{record_id}": None})

    def release(self, until=None):
        """Shows the decisions that `until` hid, or those before a later day, with their votes and stamped now."""
        with self.lock:
            self._move(self._hidden, self.rows, lambda day: not until or day < str(until), {"ApiGewijzigdOp": _now()})

    def _move(self, source, target, is_moved, changes):
        days = {key: str(dutch_date(row["Datum"])) for key, row in self.rows["Activiteit"].items() if row.get("Datum")}
        sittings = {key for key, day in days.items() if is_moved(day)}
        moved = {key for key, row in self.rows["Agendapunt"].items() if row.get("Activiteit_Id") in sittings}
        for entity, parent in (("Besluit", "Agendapunt_Id"), ("Stemming", "Besluit_Id")):
            moved = {key for key, row in source[entity].items() if row.get(parent) in moved}
            target[entity].update({key: source[entity].pop(key) | changes for key in moved})
        self._children.clear()


def _now():
    return f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%f}1Z"  # seven digits, one more than Python keeps
