-- One row: what a reader needs to know about the attached database, which has the current format.
select
    default_measure,
    exists (from store.distsim_store.documents) as is_built,
    exists (from store.distsim_store.documents where has_examples) as has_examples,
    array(
        select table_name from duckdb_tables()
        where database_name = 'store' and schema_name = 'distsim_store' and starts_with(table_name, 'saved_')
    ) as saved_tables
from store.distsim_store.properties
