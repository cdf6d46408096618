-- Writes a result to $path as Parquet. Each metadata key in `keys` is bound to the parameter of its name.
copy (from {{ table }}) to $path (
    format parquet,
    compression zstd,
    kv_metadata { {% for key in keys %}{{ key }}: ${{ key }}{{ ", " if not loop.last }}{% endfor %} }
)
