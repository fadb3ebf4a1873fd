"""Reads a file of votes in the layout that its header, or else the user, says it has."""

from pathlib import Path

from parliament_assets.compass.scaling.coding import Coding
from parliament_assets.compass.scaling.columns import ColumnOptions
from parliament_assets.compass.scaling.csv_file import CsvFile
from parliament_assets.compass.scaling.layouts import long_roles, refuse_other_file
from parliament_assets.compass.scaling.long import LongTable
from parliament_assets.compass.scaling.matrix import VoteMatrix
from parliament_assets.compass.scaling.sheet import find_start, read_sheet
from parliament_assets.compass.scaling.wide import wide_matrix
from parliament_assets.errors import ParliamentError


def read_matrix(path: Path, coding: Coding, options: ColumnOptions) -> VoteMatrix:
    try:
        return _matrix(CsvFile(path), coding, options)
    except ParliamentError as error:
        raise ParliamentError(f"{path}: {error}") from None


def _matrix(file: CsvFile, coding: Coding, options: ColumnOptions) -> VoteMatrix:
    start = find_start(file, coding)
    if roles := long_roles(start.header, start.sample, coding, options):
        if options.transpose:
            raise ParliamentError("It has a row per actor and vote, so leave out --transpose.")
        return LongTable(file, start, roles, options).matrix()
    refuse_other_file(start.header)
    return wide_matrix(read_sheet(file, start), coding, options)
