-- One row per top pair, with its judgement from the earlier sheets. It is null if they have none, or disagree.
with known_judgements as (
    select word_a, word_b, cast(min(value) as integer) as judgement
    from gold_pairs
    where kind = 'sheet'
    group by word_a, word_b
    having min(value) = max(value)
)

select rank, word_a, word_b, score, shared, judgement
from top_pairs
left join known_judgements using (word_a, word_b)
order by rank
