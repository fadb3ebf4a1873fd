"""Makes stored tables follow their declarations: for good in a run, and until then by views for a reader."""

import re

import duckdb
from duckdb import DuckDBPyConnection

from parliament_assets.errors import ParliamentError
from parliament_assets.warehouse.schema import Table
from parliament_assets.warehouse.tables import TABLES

FORMAT_VERSION = 2
READABLE_FORMATS = ("1", "2")
FROM_SCRATCH = "from scratch"  # in the ledger, the recipe of rows that their builder must not go by
BOOKKEEPING = {
    "main.warehouse_info": "name VARCHAR primary key, value VARCHAR",
    "internal.source_cursor": "state VARCHAR",
    "internal.ledger": "name VARCHAR, window_id VARCHAR, count_rows BIGINT, content VARCHAR, recipe VARCHAR",
    "internal.declarations": "name VARCHAR, ddl VARCHAR",
}
# Format 1 did not record which tables are ours.
FORMAT_1_TABLES = """
    alliance_pairs alliance_topics axis_coalition axis_motions cabinet_parties coalition_membership elections
    embeddings fused_embeddings motion_controversy motion_positions motion_submitters motion_texts motion_topics
    motions mp_metadata mp_positions mp_rebels mp_success mp_votes parties party_agreement party_cohesion
    party_lineage party_moves party_positions party_success party_votes political_axes recorded_votes related_motions
    similarity_cache structural_shifts svd_vectors text_model topic_support topics unusual_alliances window_alignments
    window_fit window_polarization window_svd windows"""

Columns = dict[str, str]  # the type of each, in their order


def create_tables(db: DuckDBPyConnection) -> None:
    """In an empty database."""
    _create_bookkeeping(db)
    db.execute("".join(table.ddl for table in TABLES.values()))
    _record_declarations(db)


def is_as_declared(db: DuckDBPyConnection) -> bool:
    return _stored_declarations(db) == {name: table.ddl for name, table in TABLES.items()}


def unbuilt_models(db: DuckDBPyConnection) -> set[str]:
    """The SQL models that no run has built although there are votes, as just after the first compass."""
    built = {name for (name,) in db.sql("select distinct name from internal.ledger").fetchall()}
    models = {table.name for table in TABLES.values() if table.query and not table.is_report}
    return models - built if "motions" in built else set()


def follow_declarations(db: DuckDBPyConnection) -> None:
    """Rows are kept, by the names of their columns, until a run has built them again."""
    if is_as_declared(db):
        return
    declarations, stored, is_format_1 = _stored_declarations(db), _stored_columns(db), _is_format_1(db)
    db.begin()
    _create_bookkeeping(db)
    if is_format_1:
        _replace_info(db, _info_of_format_1(db))
    for name in declarations:
        if f"internal.{name}" in stored:
            db.execute(f'drop view if exists main."{name}"')
    for name in (f"{schema}.{name}" for name in declarations for schema in ("main", "internal")):
        if name in stored and name not in {table.stored_name for table in TABLES.values()}:
            db.execute(f"drop table {name}")
    for table in TABLES.values():
        columns = stored.get(table.stored_name)
        if table.name not in declarations and f"main.{table.name}" in stored:
            raise ParliamentError(f"The warehouse has a table `{table.name}` of yours, and needs that name. Rename it.")
        is_changed = not _has_declared_columns(table, columns)
        if columns and is_changed:
            db.execute(f"alter table {table.stored_name} rename to {table.name}_before; {table.ddl}")
            db.execute(f"insert into {table.stored_name} {_by_name(table, f'{table.stored_name}_before', columns)}")
            db.execute(f"drop table {table.stored_name}_before")
        db.execute(table.ddl)
        if not columns:
            db.execute("delete from internal.ledger where name = $1", [table.name])
        elif is_changed or is_format_1:
            db.execute("update internal.ledger set recipe = $1 where name = $2", [FROM_SCRATCH, table.name])
    db.execute("delete from internal.ledger where not list_contains($1, name)", [list(TABLES)])
    _record_declarations(db)
    db.commit()


def show_as_declared(db: DuckDBPyConnection) -> None:
    """From the attached file `parliament` to views of it in memory, which are used from then on."""
    stored, info = _stored_columns(db), _info_of_format_1(db) if _is_format_1(db) else None
    for name in unbuilt_models(db):
        stored.pop(TABLES[name].stored_name, None)
    others = db.sql("""
        select schema_name, table_name from duckdb_tables() where database_name = 'parliament'
        union all select schema_name, view_name from duckdb_views() where database_name = 'parliament'""").fetchall()
    db.execute("use memory; create schema internal")
    if info:
        db.execute(f"create table warehouse_info ({BOOKKEEPING['main.warehouse_info']})")
        _replace_info(db, info)
        db.execute(f"create table internal.declarations ({BOOKKEEPING['internal.declarations']})")
    ours = {name for table in TABLES.values() for name in (table.stored_name, f"main.{table.name}")}
    for schema, name in others:
        if f"{schema}.{name}" not in ours:
            path = f"{_quoted(schema)}.{_quoted(name)}"
            db.execute(f"create schema if not exists {_quoted(schema)}")
            db.execute(f"create view if not exists {path} as from parliament.{path}")
    for table in TABLES.values():  # each SQL model after its inputs
        columns = stored.get(table.stored_name)
        if table.query and not _has_declared_columns(table, columns) and not (columns and table.is_quarterly):
            selected = re.sub(r"\$windows\b", "(select list(distinct window_id) from main.motions)", table.query)
            rows = _by_name(table, f"({selected})", _declared_columns(table))
        elif columns:
            rows = _by_name(table, f"parliament.{table.stored_name}", columns)
        else:
            rows = _by_name(table, "range(0)", {})
        db.execute(f"create view {table.stored_name} as {rows}; {table.view_ddl}")


def _by_name(table: Table, source: str, columns: Columns) -> str:
    """The declared columns, from a source that has those `columns`."""
    backfills = dict(table.backfills) if columns else {}
    values = (
        f'try_cast({_quoted(name) if name in columns else backfills.get(name, "null")} as {kind}) as "{name}"'
        for name, kind in _declared_columns(table).items()
    )
    return f"select {', '.join(values)} from {source}"


def _declared_columns(table: Table) -> Columns:
    return {name: str(duckdb.sqltype(kind)) for name, kind, _ in table.stored_columns or table.columns}


def _has_declared_columns(table: Table, columns: Columns | None) -> bool:
    return list((columns or {}).items()) == list(_declared_columns(table).items())


def _stored_columns(db: DuckDBPyConnection) -> dict[str, Columns]:
    found = db.sql("""
        select schema_name || '.' || table_name, list((column_name, data_type) order by column_index)
        from duckdb_columns() semi join duckdb_tables() using (database_name, table_oid)
        where database_name = current_database() group by all""").fetchall()
    return {name: dict(columns) for name, columns in found}


def _is_format_1(db: DuckDBPyConnection) -> bool:
    return db.sql("select value from warehouse_info where name = 'format_version'").fetchall() == [("1",)]


def _stored_declarations(db: DuckDBPyConnection) -> dict[str, str]:
    if _is_format_1(db):
        return dict.fromkeys(FORMAT_1_TABLES.split(), "")
    return dict(db.sql("from internal.declarations").fetchall())


def _create_bookkeeping(db: DuckDBPyConnection) -> None:
    tables = "".join(f"create table if not exists {name} ({columns});" for name, columns in BOOKKEEPING.items())
    db.execute(f"create schema if not exists internal; {tables}")


def _record_declarations(db: DuckDBPyConnection) -> None:
    db.execute("delete from internal.declarations")
    ddl = [table.ddl for table in TABLES.values()]
    db.execute("insert into internal.declarations select unnest($1), unnest($2)", [list(TABLES), ddl])
    db.execute("insert or replace into warehouse_info values ('format_version', $1)", [str(FORMAT_VERSION)])


def _info_of_format_1(db: DuckDBPyConnection) -> dict[str, str]:
    """It kept the settings of its geometry and its fusion only in their rows."""
    info: dict[str, str] = dict(db.sql("from warehouse_info").fetchall())
    [(method, vote_weight)] = db.sql(
        "select (select mode(model) from window_svd), (select mode(vote_weight) from internal.fused_embeddings)"
    ).fetchall()
    info |= dict(re.findall(r"\b(dimensions|min_\w+)=(\d+)", method or ""))
    if info.get("embedder") != "openai":
        info = {name: value for name, value in info.items() if not name.startswith("embedding_")}
    return info | ({"vote_weight": str(vote_weight)} if vote_weight else {})


def _replace_info(db: DuckDBPyConnection, info: dict[str, str]) -> None:
    db.execute("delete from warehouse_info")
    db.execute("insert into warehouse_info select unnest($1), unnest($2)", [list(info), list(info.values())])


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
