{% from "macros/dialect.sql" import split_rows with context %}
{% set with_pmi = model != "triples" %}
{% set by_rank = ordered and dialect == "duckdb" %}
-- One row per triple{{ " that the β filter keeps" if model == "beta_filter" }}, with its count{{ " and its PMI" if with_pmi }}.
select noun, particle, verb, cast(count as bigint) as count{{ ", pmi" if with_pmi }}
from {{ ref(model) }}
{% if by_rank %}
-- Sorting by one integer is faster than sorting by the three words.
join (select *, row_number() over (order by noun) as noun_rank from {{ ref("nouns") }}) using (noun_id)
join (
    select *, row_number() over (order by particle, verb) as context_rank from {{ ref("contexts") }}
) using (context_id)
{% else %}
join {{ ref("nouns") }} using (noun_id)
join {{ ref("contexts") }} using (context_id)
{% endif %}
{% if has_words %}
where noun in (select {{ split_rows("$words", "chr(10)") }})
{% endif %}
{% if ordered %}
order by {{ "(noun_rank << 32) + context_rank" if by_rank else "noun, particle, verb" }}
{% endif %}
