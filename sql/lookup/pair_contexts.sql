{% set materialized = true %}
-- One row per context that either requested word occurs in, with both counts, and whether each word keeps it.
-- A word that never occurs in the context has the count 0 and no PMI.
select particle, verb, count_a, count_b, pmi_a, pmi_b, weight_a is not null as kept_a, weight_b is not null as kept_b,
    weight_a * weight_b as overlap
from (
    select
        any_value(context_id) as context_id,
        {% for side, is_side in [("a", "is_first_word"), ("b", "is_second_word")] %}
        coalesce(cast(max(case when {{ is_side }} then pmi.count end) as bigint), 0) as count_{{ side }},
        max(case when {{ is_side }} then pmi.pmi end) as pmi_{{ side }},
        max(case when {{ is_side }} then {{ "weight" if weighted else "sign(beta_filter.count)" }} end) as weight_{{ side }}{{ "," if loop.first }}
        {% endfor %}
    from {{ ref("pmi") }}
    join {{ ref("lookup/word_pair") }} using (noun_id)
    left join {{ ref("beta_filter", scope="lookup/word_pair") }} using (noun_id, context_id)
    group by cast(context_id as double)  -- an integer key would allocate an array over all contexts
)
join {{ ref("contexts") }} using (context_id)
