-- One row: Spearman's correlation of a file's ratings with the scores, over the pairs that have a score.
with scored_ratings as (
    select value as rating, score
    from gold_pairs
    left join rated_scores on word = word_a and neighbour = word_b
    where file_index = $file_index
),

-- Ties share their mean rank. Twice its distance from the mean is an integer, so the sums are exact.
centred_ranks as (
    select
        rank() over (order by rating) - rank() over (order by rating desc) as x,
        rank() over (order by score) - rank() over (order by score desc) as y
    from scored_ratings
    where score is not null
),

sums as (
    select count(*) as judged, sum(x * y) as xy, sum(x * x) as xx, sum(y * y) as yy
    from centred_ranks
)

select
    $gold as gold,
    'spearman' as metric,
    xy / nullif(sqrt(cast(xx as double) * yy), 0) as value,
    judged / total as coverage,
    judged,
    total
from sums
cross join (select count(*) as total from scored_ratings)
