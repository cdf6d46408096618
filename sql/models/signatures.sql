{% from "macros/dialect.sql" import split_indexed, string_agg with context %}
{% set squared_norm = "sum(weight * weight)" if weighted else "cast(count(*) as double)" %}
{% if bucketed %}
{% call cte("particle_flags") %}
    -- One row per selected particle, with its bit in a signature.
    select particle, part_index, cast(1 as bigint) << part_index as flag
    from ({{ split_indexed("$particles", "','", "particle") }})
{% endcall %}
{% call cte("noun_flags") %}
    select noun_id, count(*) as context_count, {{ squared_norm }} as squared_norm, bit_or(flag) as flags
    from {{ ref("beta_filter", scope=scope) }}
    join (
        select context_id, coalesce(flag, 0) as flag
        from {{ ref("contexts") }}
        left join {{ ref("particle_flags") }} using (particle)
    ) using (context_id)
    group by noun_id
{% endcall %}
{% call cte("signature_texts") %}
    -- Each distinct set of particles is concatenated once, however many nouns have it.
    select flags, {{ string_agg("particle", "' '", "part_index") }} as signature
    from (select distinct flags from {{ ref("noun_flags") }})
    join {{ ref("particle_flags") }} on (flags & flag) <> 0
    group by flags
{% endcall %}
-- One row per noun that keeps a context. Its signature is the selected particles among its kept contexts.
select noun_id, context_count, squared_norm, coalesce(signature, '') as signature
from {{ ref("noun_flags") }}
left join {{ ref("signature_texts") }} using (flags)
{% else %}
-- One row per noun that keeps a context. No particle is selected, so every signature is empty.
select noun_id, count(*) as context_count, {{ squared_norm }} as squared_norm, '' as signature
from {{ ref("beta_filter", scope=scope) }}
group by noun_id
{% endif %}
