"""The rules that keep the tree readable, and the definitions as Dagster sees them."""

import ast
import re
from collections import Counter
from pathlib import Path

import dagster as dg

import parliament_assets
from parliament_assets.orchestration.assembly import build_definitions
from parliament_assets.settings import PREFIX, Settings
from parliament_assets.warehouse.tables import TABLES

PACKAGE = Path(parliament_assets.__file__).parent


def imports():
    """By part of the package, the other parts and the libraries that it imports."""
    found = {}
    for file in PACKAGE.rglob("*.py"):
        part = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for module in [node.module] if isinstance(node, ast.ImportFrom) else [name.name for name in node.names]:
                    found.setdefault(part, set()).add(module.removeprefix("parliament_assets.").split(".")[0])
    return {part: imported - {part} for part, imported in found.items()}


def test_only_the_orchestration_imports_dagster():
    assert {part for part, imported in imports().items() if "dagster" in imported} == {"orchestration", "definitions"}


def test_a_package_imports_only_from_the_rows_above_it():
    manual = (PACKAGE.parent / "docs" / "architecture.md").read_text("utf-8").partition("| Package | Holds |")[2]
    rows = re.findall(r"^\| (`.+?) \|", manual.partition("\n\n")[0], re.MULTILINE)
    row_of = {part: number for number, row in enumerate(rows) for part in re.findall(r"`(\w+)", row)}
    found = imports()
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} <= row_of.keys()
    row_of["__main__"] = len(rows)
    # The modules beside the packages serve them all, and so stand above the first row.
    pairs = [(part, other) for part in found for other in found[part] if other in row_of]
    assert [(part, other) for part, other in pairs if row_of[other] >= row_of.get(part, -1)] == []


def test_no_two_classes_share_a_name():
    source = "\n".join(file.read_text("utf-8") for file in PACKAGE.rglob("*.py"))
    names = Counter(re.findall(r"^class (\w+)", source, re.MULTILINE))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_table_is_a_described_asset(tmp_path):
    definitions = build_definitions(Settings(data_dir=tmp_path))
    dg.Definitions.validate_loadable(definitions)
    specs = {spec.key.to_user_string(): spec for spec in definitions.resolve_all_asset_specs()}
    assert specs.keys() == {*TABLES, "warehouse", "site", "export"}
    for name, table in TABLES.items():
        assert specs[name].description.startswith("One row")
        assert len(specs[name].metadata["dagster/column_schema"].columns) == len(table.columns)
    partitioned = {name for name, spec in specs.items() if spec.partitions_def}
    assert partitioned >= {"motions", "mp_votes", "motion_texts", "embeddings", "svd_vectors", "similarity_cache"}
    assert dg.AssetKey("svd_vectors") in [dep.asset_key for dep in specs["svd_vectors"].deps]


def test_every_setting_is_documented():
    manual = (PACKAGE.parent / "docs" / "operations.md").read_text("utf-8")
    names = [field.validation_alias or f"{PREFIX}{name}".upper() for name, field in Settings.model_fields.items()]
    assert [name for name in names if f"`{name}`" not in manual] == []
