"""Answers a query: its options, its expansions, and pages of 250 rows."""

import re
from urllib.parse import quote, urlencode

from parliament_assets_tests.support.stand_in.filters import compile_filter
from parliament_assets_tests.support.stand_in.model import BadQuery

PAGE = 250
OPTIONS = {"$filter", "$select", "$expand", "$orderby", "$top", "$skip", "$count", "$skiptoken"}
NEXT_LINK = "@odata.nextLink"


class Query:
    """It is checked when it is made, so that a wrong name is refused also where no row matches."""

    def __init__(self, store, schema, root, entity, options):
        if unknown := options.keys() - OPTIONS:
            raise BadQuery(f"The query option '{min(unknown)}' is not supported.")
        if int(options.get("$top", 0)) > PAGE:
            raise BadQuery(f"The limit of '{PAGE}' for Top query has been exceeded.")
        self._store, self._root, self._entity, self._options = store, root, entity, options
        self._id_step = -1 if schema.version == "v4" else 1  # the versions give their rows in different orders
        self._holds = compile_filter(store, schema, entity, options.get("$filter", "true"))
        selected = {name: schema.field(entity, name) for name in _split(options.get("$select", ""), ",")}
        self._fields = selected or schema.fields(entity)
        self._order = [
            (compile_filter(store, schema, entity, key.split()[0]), key.endswith(" desc"))
            for key in _split(options.get("$orderby", ""), ",")
        ]
        self._expanded = {}
        for term in _split(options.get("$expand", ""), ","):
            name, _, inner = term.removesuffix(")").partition("(")
            relation, nested = schema.relation(entity, name), dict(part.split("=", 1) for part in _split(inner, ";"))
            self._expanded[name] = relation, Query(store, schema, root, relation.target, nested)

    def page(self, path, rows):
        options = self._options
        rows = sorted(filter(self._holds, rows), key=lambda row: row["Id"][:: self._id_step])
        page = {"@odata.count": len(rows)} if options.get("$count") == "true" else {}
        for key, is_descending in reversed(self._order):
            rows.sort(key=lambda row, key=key: (key(row) is not None, key(row)), reverse=is_descending)
        if after := options.get("$skiptoken", "").removeprefix("Id-"):
            rows = [row for row in rows if row["Id"][:: self._id_step] > after[:: self._id_step]]
        rows = rows[int(options.get("$skip", 0)) :]
        page["value"] = [self.record(row) for row in rows[: int(options.get("$top", PAGE))]]
        if len(rows) > PAGE and "$top" not in options:
            following = options | {"$skiptoken": f"Id-{rows[PAGE - 1]['Id']}"}
            following.pop("$skip", None)
            page[NEXT_LINK] = f"{self._root}/{path}?{urlencode(following, safe='$', quote_via=quote)}"
        return page

    def record(self, row):
        record = {name: row.get(stored) for name, stored in self._fields.items()}
        for name, (relation, query) in self._expanded.items():
            related = self._store.related(self._entity, row, relation)
            if relation.kind == "parent":
                record[name] = related and query.record(related)
            else:
                page = query.page(f"{self._entity}({row['Id']})/{name}", related)
                record[name] = page.pop("value")
                record |= {name + annotation: value for annotation, value in page.items()}
        return record


def _split(text, separator):
    """At the separators that stand outside brackets and quotes."""
    parts, depth = [""], 0
    for piece in re.findall(r"'[^']*'|[^'(),;]+|.", text):
        depth += (piece == "(") - (piece == ")")
        if piece == separator and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts if part]
