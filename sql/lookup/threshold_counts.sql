-- One row: the number of nouns that remain after each threshold in turn.
select
    (select count(*) from {{ ref("nouns") }}) as noun_count,
    (select count(distinct noun_id) from {{ ref("pmi") }} where pmi >= $beta) as above_beta_count,
    (select count(*) from {{ ref("signatures") }}) as above_min_count,
    (select count(*) from {{ ref("signatures") }} where context_count >= $min_contexts) as above_min_contexts,
    (select coalesce(max(context_count), 0) from {{ ref("signatures") }}) as max_context_count,
    (select count(*) from {{ ref("eligible_nouns") }}) as eligible_count,
    (select count(distinct signature) from {{ ref("eligible_nouns") }}) as bucket_count
