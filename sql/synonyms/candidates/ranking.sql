-- One row per undecided pair among the best, with its confidence: a logistic function of its features.
-- Among equal confidences, the pair with more shared contexts comes first.
with scored_candidates as (
    select
        *,
        least(0.999, round(if(caveat is null, 1, $caveat_discount) / (1 + exp(-(
            $weight_intercept
            {% for feature in features %}
            + $weight_{{ feature }} * cast({{ feature }} as double)
            {% endfor %}
        ))), 3)) as confidence
    from {{ ref("synonyms/candidates/features") }}
    anti join {{ ref("synonyms/decided_pairs") }} using (word_a, word_b)
)

select row_number() over (order by confidence desc, log_shared desc, word_a, word_b) as rank, *
from (
    select *
    from scored_candidates
    where confidence >= $min_confidence
    order by confidence desc, log_shared desc, word_a, word_b
    limit $top
)
order by rank
