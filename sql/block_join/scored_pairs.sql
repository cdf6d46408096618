{% from "macros/measures.sql" import score %}
{% set nouns = "counting/thresholds" if per_word else "block_join/indexed_nouns" %}
-- One row per pair of the same bucket, as sort keys. A shared partition also yields pairs across buckets.
select *, {{ score(measure, "shared", "size_a", "size_b") }} as score
from (
    select
        {% for side in "ab" %}
        {{ side }}.sort_key as key_{{ side }},
        {{ side }}.bucket as bucket_{{ side }},
        cast({{ side }}.context_count as double) as size_{{ side }},
        {% if per_word %}
        {{ side }}.score_threshold as threshold_{{ side }},
        {{ side }}.last_neighbour as last_neighbour_{{ side }},
        {% endif %}
        {% endfor %}
        shared
    from (from {{ ref("pair_overlaps") }} where shared >= $min_shared)
    join {{ ref(nouns, "a") }} on a.noun_index = probe_index
    join {{ ref(nouns, "b") }} on b.noun_index = partner_index
    offset 0  -- keeps the filters out of these joins, which then remain array lookups
)
{{ "where bucket_a = bucket_b" if bucketed }}
