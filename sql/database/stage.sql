-- Starts an update: the schema `staged` receives a copy of the tables that an update edits, and is otherwise empty.
{% with schema = "staged" %}
{% include "database/create_tables.sql" %}
{% endwith %}
insert into staged.ingested from {{ ref("inputs") }};
{% for name in ["properties", "ingested_sizes", "documents", "document_names", "blocks", "words"] %}
insert into staged.{{ name }} from {{ ref(name) }};
{% endfor %}

insert into staged.properties (default_measure, stores_examples, normalize, terms, stop_words)
select $default_measure, true, false, [], []
where not exists (from staged.properties)
