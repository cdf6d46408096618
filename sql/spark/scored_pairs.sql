{% from "macros/measures.sql" import score %}
-- The rows of models/similarity_join.sql, with sort keys for the words. The input is partitioned by block,
-- so the co-occurrences are generated and counted inside one task, and are never shuffled.
with cooccurrences as (
    select block, probe, partner
    from {{ ref("spark/blocks") }}
    lateral view explode(probes) as probe
    lateral view explode(partners) as partner
    where not is_diagonal or probe.sort_key < partner.sort_key
),

pairs as (
    select
        probe.sort_key as key_a, probe.squared_norm as norm_a, partner.sort_key as key_b, partner.squared_norm as norm_b,
        count(*) as shared,
        {{ "sum(probe.weight * partner.weight)" if weighted else "count(*)" }} as overlap
    from cooccurrences
    group by block, probe.sort_key, probe.squared_norm, partner.sort_key, partner.squared_norm
)

select
    {% if per_word %}
    stack(2, key_a, key_b, key_b, key_a) as (word, neighbour),
    {% else %}
    least(key_a, key_b) as word, greatest(key_a, key_b) as neighbour,
    {% endif %}
    {{ score(measure, "overlap", "norm_a", "norm_b") }} as score,
    shared
from pairs
where shared >= $min_shared
