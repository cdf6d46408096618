{% from "macros/measures.sql" import score %}
{% from "macros/weights.sql" import refined_score with context %}
{% set materialized = true %}
{% call cte("pair_words") %}
    select
        noun_id, noun as pair_word, is_first_word, is_second_word, squared_norm,
        coalesce(context_count, 0) as context_count,
        coalesce(signature, '') as signature
    from {{ ref("lookup/word_pair") }}
    left join {{ ref("signatures", scope="lookup/word_pair") }} using (noun_id)
    join {{ ref("nouns") }} using (noun_id)
{% endcall %}
-- One row for two known words: their score, whether or not the thresholds admit the pair to a ranking.
select
    a.pair_word as word_a,
    b.pair_word as word_b,
    {% set context_score = "coalesce(%s, 0)" % score(measure, "overlap", "a.squared_norm", "b.squared_norm") %}
    {{ refined_score("dot_product", context_score) if measure == "refined" else context_score }} as score,
    shared,
    {% for name in ["jaccard", "simpson"] %}
    case when shared > 0 then {{ score(name, "shared", "a.context_count", "b.context_count") }} else 0 end as {{ name }},
    {% endfor %}
    a.context_count as contexts_a,
    b.context_count as contexts_b,
    a.signature as signature_a,
    b.signature as signature_b,
    a.signature = b.signature as same_bucket
from {{ ref("pair_words", "a") }}
cross join {{ ref("pair_words", "b") }}
cross join (select count(overlap) as shared, cast(sum(overlap) as double) as overlap from {{ ref("lookup/pair_contexts") }})
{% if measure == "refined" %}
left join {{ ref("refined/dot_products", scope="lookup/word_pair") }} on headword_id = a.noun_id and neighbour_id = b.noun_id
{% endif %}
where a.is_first_word and b.is_second_word
