-- One row per word that keeps enough contexts, the most frequent first. --words and --particles do not apply, so
-- they select pairs without changing a score.
select
    cast(row_number() over (order by total desc, noun) - 1 as integer) as word_index,
    noun_id, noun, total, squared_norm,
    total < 20 as is_rare,
    -- The products in the first-order search: the neighbours, the word's own, and the one that gives the cutoff.
    if(is_rare, 20, 60) + 2 as product_count,
    -- The priors shrink the vectors of rare words in the two searches.
    pow(total / (total + 1000), 0.15) as first_order_prior,
    pow(total / (total + 1000), 0.11) as second_order_prior
from {{ ref("signatures") }}
join {{ ref("nouns") }} using (noun_id)
join {{ ref("noun_totals") }} using (noun_id)
where context_count >= $min_contexts
