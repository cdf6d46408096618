-- One row per selected neighbour of $word and context that the two share, or one row with a null context
-- if they share none. Reads the rows of `similar` as candidates.
with strong_candidates as materialized (
    -- The fifth score is the reference, since the first few are often spelling variants that score far higher.
    select rank, neighbour, score
    from {{ ref("candidates") }}
    where rank <= $always_selected
        or score >= $min_score_share * (select min(score) from {{ ref("candidates") }} where rank <= 5)
),

candidate_ids as (
    select noun_id, rank from strong_candidates join {{ ref("nouns") }} on noun = neighbour
    union all
    select noun_id, 0 from {{ ref("nouns") }} where noun = $word
),

-- PMI with smoothed counts. Weights are integers, so that their sums do not depend on the row order.
weights as materialized (
    select rank, context_id, count, ceil(1e4 * ln((count + 0.2) / (count / exp(pmi) + 0.2))) as weight
    from {{ ref("pmi") }}
    join candidate_ids using (noun_id)
    where pmi > 1e-9
),

norms as (
    select rank, sqrt(sum(weight * weight)) as norm
    from weights
    group by rank
),

shared_contexts as materialized (
    select
        weights.rank,
        context_id,
        ceil(1e4 * weights.weight / norm) as weight,
        headword.weight as headword_weight,
        headword.count as headword_count
    from weights
    join weights as headword using (context_id)
    join norms on norms.rank = weights.rank
    where headword.rank = 0 and weights.rank > 0
),

-- A cosine that discounts the contexts common among the candidates, so that a minor sense is represented too.
relevances as (
    select rank, sum(round(weight * headword_weight / sqrt(coverage))) as relevance
    from shared_contexts
    join (select context_id, sum(weight) as coverage from shared_contexts group by context_id) using (context_id)
    group by rank
),

selected as (
    select rank
    from strong_candidates
    left join relevances using (rank)
    order by rank > $always_selected, relevance * pow(score, 0.3) desc nulls last, rank
    limit $node_count
)

select rank, context_id, weight, headword_weight, headword_count
from selected
left join shared_contexts using (rank)
