{% from "evaluation/verdicts.sql" import aggregate_verdicts, judge_by_groups %}
-- One row: the precision of top_pairs, judged by the group files.
select $gold as gold, 'precision' as metric, {{ aggregate_verdicts() }}
from ({{ judge_by_groups("top_pairs", "word_a", "word_b") }})
