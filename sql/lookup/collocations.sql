{% call cte("word_triples") %}
    select particle, verb as word_collocate, count, pmi
    from {{ ref("lookup/word") }}
    join {{ ref("pmi") }} using (noun_id)
    join {{ ref("contexts") }} using (context_id)
{% endcall %}
-- One row per triple of the requested word, with its collocate's count over all headwords and relations.
select particle, word_collocate as verb, count, pmi, collocate_total
from {{ ref("word_triples") }}
join (
    select word_collocate, sum(total) as collocate_total
    from (select distinct word_collocate from {{ ref("word_triples") }})
    join {{ ref("contexts") }} on verb = word_collocate
    join {{ ref("context_totals") }} using (context_id)
    group by word_collocate
) using (word_collocate)
