{% from "database/schema.sql" import add_comments, public_relations %}
{% macro quote(text) %}'{{ text | replace("'", "''") }}'{% endmacro %}
-- Replaces the views and macros of the database in use.
{% for name in obsolete_views %}
drop view {{ name | identifier }};
{% endfor %}

{% for name in views %}
create or replace view {{ name }} as
{% include "database/views/" ~ name ~ ".sql" %};
{{ add_comments("view", name, public_relations[name]) }}
{% endfor %}

-- DuckDB resolves a macro's relations in the caller's database, but a view's in its own. The macros
-- therefore read views in a schema that no other database has, and cannot return another database's rows.
{% for name in obsolete_schemas %}
drop schema {{ name | identifier }} cascade;
{% endfor %}
create schema {{ macro_schema }};

{% for table, comments in macro_tables.items() %}
create view {{ macro_schema }}.{{ table | identifier }} as from distsim_store.{{ table | identifier }};
comment on view {{ macro_schema }}.{{ table | identifier }} is {{ quote("distsim: distsim_store." ~ table ~ ", for the macros.") }};
{% for column, comment in comments.items() %}
comment on column {{ macro_schema }}.{{ table | identifier }}.{{ column | identifier }} is {{ quote(comment) }};
{% endfor %}
{% endfor %}

{% for macro in macros %}
create or replace macro {{ macro.name }}({{ macro.arguments }}) as table
{{ macro.body }};
comment on macro table {{ macro.name }} is {{ quote("distsim: " ~ macro.comment) }};
{% endfor %}
