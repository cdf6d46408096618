"""Count files, from bytes to the source models.

`sources` opens a source as `chunks`. `layout` and `parser` split text into columns, and `columnar` reads
Parquet and Arrow. `validation` encodes the fields with a `vocabulary`. `reader` runs those steps
concurrently, `sorter` orders the rows, and `loader` hands them to DuckDB.
"""
