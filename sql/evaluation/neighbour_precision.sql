{% from "evaluation/verdicts.sql" import aggregate_verdicts, judge_by_groups %}
-- One row per k in $cutoffs: the precision of the first k positions of every headword's neighbour list.
with headwords as (
    {% if has_headwords or has_words %}
    -- A listed word counts even if it is not eligible, so that a threshold gains nothing by dropping it.
    select unnest(string_split({{ "$headwords" if has_headwords else "$words" }}, chr(10))) as word
    {% if has_headwords and has_words %}
    intersect
    select unnest(string_split($words, chr(10)))
    {% endif %}
    {% else %}
    select noun as word
    from {{ ref("eligible_nouns") }}
    {% endif %}
),

positions as (
    select word, rank, neighbour, word in (select word from gold_words) as is_known
    from headwords
    cross join (select unnest(generate_series(1, list_max($cutoffs))) as rank)
    left join top_neighbours using (word, rank)
),

verdicts as (
    -- An empty position in a known word's list is incorrect.
    select rank, neighbour, case when neighbour is null and is_known then false else verdict end as verdict
    from ({{ judge_by_groups("positions", "word", "neighbour") }})
)

select $gold as gold, 'P@' || cutoff as metric, {{ aggregate_verdicts("rank") }}, count(rank) - count(neighbour) as missing
from (select unnest($cutoffs) as cutoff)
left join verdicts on rank <= cutoff
group by cutoff
order by cutoff
