{% from "database/schema.sql" import parse_rows %}
-- Replaces the rows of a staged table with those of the JSON array $rows.
delete from staged.{{ table }};
insert into staged.{{ table }} {{ parse_rows(table, "$rows") }}
