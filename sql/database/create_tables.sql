{% from "database/schema.sql" import define_table, tables %}
-- Creates, empty, each table of the current format that the schema lacks.
create schema if not exists {{ schema }};
{% for name in tables %}
create table if not exists {{ schema }}.{{ name }} {{ define_table(name) }};
{% endfor %}
