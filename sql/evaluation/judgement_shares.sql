{% from "evaluation/verdicts.sql" import aggregate_verdicts, is_correct %}
-- One row for the precision of a sheet's own pairs, then one for the share of each judgement.
with metrics as (
    select 0 as judgement, 'sheet precision' as metric
    union all
    select generate_subscripts($labels, 1), unnest($labels)
),

verdicts as (
    select judgement, metric, if(judgement = 0, {{ is_correct("value") }}, value = judgement) as verdict
    from gold_pairs
    cross join metrics
    where file_index = $file_index
)

select $gold as gold, metric, {{ aggregate_verdicts() }}
from verdicts
group by judgement, metric
order by judgement
