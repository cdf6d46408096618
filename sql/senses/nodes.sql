-- One row per selected neighbour, best first, with its similarity to each better neighbour: the part of their
-- cosine that comes from contexts of the headword.
with similarities as (
    select a.rank, b.rank as other_rank, sum(a.weight * b.weight) / 1e8 as similarity
    from {{ ref("senses/vectors", "a") }}
    join {{ ref("senses/vectors", "b") }} on a.context_id = b.context_id and a.rank > b.rank
    group by a.rank, b.rank
),

edge_lists as (
    select rank, list(other_rank) as other_ranks, list(similarity) as similarities
    from similarities
    group by rank
)

select rank, neighbour, score, shared, coalesce(other_ranks, []), coalesce(similarities, [])
from {{ ref("candidates") }}
semi join {{ ref("senses/vectors") }} using (rank)
left join edge_lists using (rank)
order by rank
