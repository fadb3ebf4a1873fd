"""A generated chamber as flat v4 rows, so that a stand-in for the API can serve it."""

from collections import defaultdict

from parliament_assets.sources.odata.shapes import DECISION, DOCUMENT, SEAT

# Children that point at their parent. Any other list is a many-to-many relation.
OWNED = {"Stemming", "ZaakActor", "DocumentPublicatie"}


def flatten(source):
    """The `rows`, `links` and `resources` of a DemoSource. Each row was last changed on the day of its sitting."""
    rows, links, resources = defaultdict(dict), [], {}

    def add(shape, record, stamp, **keys):
        fields = {name: record[name] for name in shape.names["v4"]}
        row = {"GewijzigdOp": stamp, "ApiGewijzigdOp": stamp, **fields, **keys}
        rows[shape.entity].setdefault(record["Id"], row)
        for relation, related in shape.one.items():
            row[f"{relation}_Id"] = record[relation]["Id"]
            back = {"Document_Id": record["Id"]} if related.entity == "DocumentVersie" else {}
            add(related, record[relation], stamp, **back)
        for relation, related in shape.many.items():
            for child in record[relation]:
                if related.entity in OWNED:
                    add(related, child, stamp, **{f"{shape.entity}_Id": record["Id"]})
                else:
                    add(related, child, stamp)
                    links.append({shape.entity: record["Id"], related.entity: child["Id"]})

    for seat in source.seats():
        add(SEAT, seat, f"{(seat['TotEnMet'] or seat['Van'])[:10]}T12:00:00Z")
    for quarter in source.quarters:
        decisions = source.decisions(quarter)
        for decision in decisions:
            add(DECISION, decision, decision["Stemming"][0]["ApiGewijzigdOp"])
            links += [{"Agendapunt": decision["Agendapunt"]["Id"], "Zaak": case["Id"]} for case in decision["Zaak"]]
        for case_id, documents in source.documents([case["Id"] for d in decisions for case in d["Zaak"]]).items():
            for document in documents:
                add(DOCUMENT, document, document["ApiGewijzigdOp"])
                links.append({"Zaak": case_id, "Document": document["Id"]})
                for file in document["HuidigeDocumentVersie"]["DocumentPublicatie"]:
                    resources[f"DocumentPublicatie/{file['Id']}"] = source.file("DocumentPublicatie", file["Id"])
    return {entity: list(by_id.values()) for entity, by_id in rows.items()}, links, resources
