{% from "database/schema.sql" import add_comments, tables %}
-- Brings the database in use to the current format, and records this write. Format 2 only adds tables.
{% with schema = "distsim_store" %}
{% include "database/create_tables.sql" %}
{% endwith %}
{% for name, definition in tables.items() %}
{{ add_comments("table", "distsim_store." ~ name, definition) }}
{% endfor %}

delete from distsim_store.format;
insert into distsim_store.format values ($format_version, $version);

insert into distsim_store.properties (default_measure, stores_examples, normalize, terms, stop_words)
select $default_measure, true, false, [], []
where not exists (from distsim_store.properties);

update distsim_store.properties set write_id = $write_id
