-- One row per table of distsim_store in the attached database, with the comments of its columns.
select table_name, map_from_entries(list((column_name, coalesce(comment, ''))))
from duckdb_columns()
where database_name = 'store' and schema_name = 'distsim_store'
group by table_name
