-- One row per bucket, the largest first, with its five most frequent nouns.
select signature, count(*) as nouns, string_agg(noun, ' ' order by frequency_rank) filter (frequency_rank <= 5) as examples
from (
    select signature, noun, row_number() over (partition by signature order by total desc, noun) as frequency_rank
    from {{ ref("eligible_nouns", scope="lookup/listed_headwords" if has_headwords else none) }}
    join {{ ref("noun_totals") }} using (noun_id)
)
group by signature
order by nouns desc, signature
