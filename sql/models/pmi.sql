{% from "macros/dialect.sql" import ln with context %}
{% set materialized = false %}
-- One row per triple, with its pointwise mutual information. ln(), because log() is base 10 in DuckDB.
select
    noun_id,
    context_id,
    count,
    {{ ln }}(count * (select sum(total) from {{ ref("noun_totals") }}) / (noun_totals.total * context_totals.total)) as pmi
from {{ ref("triples") }}
join {{ ref("noun_totals") }} using (noun_id)
join {{ ref("context_totals") }} using (context_id)
