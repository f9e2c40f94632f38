"""Reads CSV as people save it, and writes CSV that a spreadsheet will not run."""

from marine_agents.tables.header import Column
from marine_agents.tables.reading import read_table
from marine_agents.tables.times import format_time, parse_time
from marine_agents.tables.writing import spreadsheet_safe, write_table

__all__ = ["Column", "format_time", "parse_time", "read_table", "spreadsheet_safe", "write_table"]
