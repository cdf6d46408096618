{% from "macros/relations.sql" import relation_order %}
-- The word sketch: one row per relation and each of the word's strongest collocates in it, by logDice.
select particle, verb, cast(count as bigint) as count, pmi, 14 + log2(2 * count / (relation_total + collocate_total)) as log_dice
from (
    select *, sum(count) over (partition by particle) as relation_total
    from {{ ref(collocations | default("lookup/collocations")) }}
)
where count >= $min_count
qualify row_number() over (partition by particle order by log_dice desc, verb) <= $top
order by {{ relation_order("particle") }}, log_dice desc, verb
