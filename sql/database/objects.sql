-- One row per table, view{{ " and macro" if include_macros }} of the attached database, and whether distsim created it.
select kind, schema_name, lower(name), bool_and(coalesce(starts_with(comment, 'distsim: '), false)) as is_managed
from (
    select 'table' as kind, database_name, schema_name, table_name as name, comment from duckdb_tables()
    union all
    select 'view', database_name, schema_name, view_name, comment from duckdb_views() where not internal
    {% if include_macros %}
    union all
    select 'macro', database_name, schema_name, function_name, comment from duckdb_functions() where not internal
    {% endif %}
)
where database_name = 'store'
group by kind, schema_name, lower(name)
