"""Uploaded CSV, TSV, XLSX, XLS and ZIP files as named tables of streamed rows."""

from apps.core.tables.archives import MAX_BYTES, check_size
from apps.core.tables.reading import read_tables
from apps.core.tables.table import Cell, Table, cell_text

__all__ = ["MAX_BYTES", "Cell", "Table", "cell_text", "check_size", "read_tables"]
