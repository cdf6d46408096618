{% from "evaluation/verdicts.sql" import aggregate_verdicts, is_correct %}
-- One row: the precision of top_pairs, judged by one sheet.
with verdicts as (
    -- A pair that is on the sheet twice must be correct both times.
    select bool_and({{ is_correct("value") }}) as verdict
    from top_pairs
    left join (select word_a, word_b, value from gold_pairs where file_index = $file_index) using (word_a, word_b)
    group by word_a, word_b
)

select $gold as gold, 'precision' as metric, {{ aggregate_verdicts() }}
from verdicts
