-- The matches that have one of the $top best scores of their noun. A heap per noun finds the lowest of those
-- scores at a fraction of the cost of sorting all its matches.
select word, neighbour, score, shared
from (
    from {{ ref("counting/matches") }}
    join (
        select word, list_min(max(score, $top)) as min_score from {{ ref("counting/matches") }} group by word
    ) using (word)
    offset 0  -- keeps the filter out of this join, which then remains an array lookup
)
where score >= min_score
