-- One row: the number of the requested word's contexts that remain after each threshold.
select
    count(*) as context_count,
    count(*) filter (pmi >= $beta) as above_beta_count,
    max(pmi) as max_pmi,
    cast(max(count) filter (pmi >= $beta) as bigint) as max_count,
    (select count(*) from {{ ref("beta_filter", scope="lookup/word") }}) as kept_count
from {{ ref("pmi") }}
join {{ ref("lookup/word") }} using (noun_id)
