{% from "refined/comments.sql" import describe_table %}
-- Copies the vectors of one part of speech into the attached database. In word order, a lookup reads one row group.
{% for name, order, comment, column_names in [
    ("settings", "all", "One row: the thresholds of the saved vectors.", "beta min_count min_contexts"),
    ("words", "noun_id", "One row per word that keeps a context.", "noun_id context_count squared_norm signature"),
    ("vectors", "noun_id, feature_index", "One row per word and feature of refined.", "noun_id feature_index weight is_indexed"),
] %}
{% set table = "store.distsim_store.saved_%s_%s" % (pos, name) %}
create or replace table {{ table }} as
from {{ prefix }}_{{ name }}
order by {{ order }};
{{ describe_table(table, comment, column_names) }}
{% endfor %}
