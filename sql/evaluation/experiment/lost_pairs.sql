{% from "evaluation/verdicts.sql" import judge_by_groups %}
-- One row per unbucketed top pair that the buckets lose, with its two signatures.
with lost_pairs as (
    select rank, word_a, word_b, score, a.signature as signature_a, b.signature as signature_b
    from unbucketed_pairs
    anti join top_pairs using (word_a, word_b)
    join {{ ref("eligible_nouns", "a") }} on a.noun = word_a
    join {{ ref("eligible_nouns", "b") }} on b.noun = word_b
)

{{ judge_by_groups("lost_pairs", "word_a", "word_b") }}
order by rank
