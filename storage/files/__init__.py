"""Statements, histories and exports: everything between a file's bytes and values."""

from storage.files.archive import unpack
from storage.files.errors import (
    MAX_BYTES,
    MAX_ROWS,
    FileProblem,
    Locked,
    Refusal,
    Unclear,
    Unreadable,
)
from storage.files.export import Record, write_csv, write_xlsx
from storage.files.grid import Grid, read_grid
from storage.files.reader import read_statement
from storage.files.statement import Choices, Fault, Kind, Problem, Row, Skip, Statement

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "Choices",
    "Fault",
    "FileProblem",
    "Grid",
    "Kind",
    "Locked",
    "Problem",
    "Record",
    "Refusal",
    "Row",
    "Skip",
    "Statement",
    "Unclear",
    "Unreadable",
    "read_grid",
    "read_statement",
    "unpack",
    "write_csv",
    "write_xlsx",
]
