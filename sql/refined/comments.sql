{% set columns = {
    "beta": "The value of --beta.",
    "min_count": "The value of --min-count.",
    "min_contexts": "The value of --min-contexts.",
    "noun_id": "The id of the word among those of its part of speech.",
    "context_count": "The number of contexts that the word keeps.",
    "squared_norm": "The sum of the squared weights of those contexts.",
    "signature": "Empty, because no particle is selected.",
    "feature_index": "The word itself or a first-order neighbour, by frequency rank from 0, or a feature of its spelling.",
    "weight": "The weight of the feature.",
    "is_indexed": "Whether the word is among the strongest of the feature.",
    "pos": "The part of speech: noun, verb or adjective.",
    "word": "The headword.",
    "rank": "The rank of the neighbour, from 1.",
    "neighbour": "A word similar to the headword.",
    "score": "The refined score.",
    "shared": "The number of contexts that both words keep.",
} %}

{# The prefix of a comment marks the table as one that distsim may replace. #}
{% macro describe_table(table, comment, column_names) %}
comment on table {{ table }} is 'distsim: {{ comment }}';
{% for name in column_names.split() %}
comment on column {{ table }}.{{ name }} is '{{ columns[name] }}';
{% endfor %}
{% endmacro %}
