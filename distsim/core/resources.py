"""The locations of the SQL templates and the bundled data."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel holds sql/ and data/ inside the package; a clone holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent

SQL_DIRECTORY = _ROOT / "sql"
SAMPLE = _ROOT / "data" / "sample.parquet"
