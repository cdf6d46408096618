{% from "macros/relations.sql" import collocate_pos %}
{% set materialized = false %}
-- One row per word that can be looked up, and its part of speech.
select noun as word, 'noun' as pos, total
from {{ ref("nouns") }}
join {{ ref("noun_totals") }} using (noun_id)
union all
select verb, {{ collocate_pos("particle") }} as pos, sum(total)
from {{ ref("contexts") }}
join {{ ref("context_totals") }} using (context_id)
where pos <> 'noun'
group by verb, pos
