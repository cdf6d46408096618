-- One row per eligible noun. Its sort_key is an integer that orders as the word does, by code point.
select monotonically_increasing_id() as sort_key, noun_id, noun, context_count, squared_norm, signature
from (select noun_id, noun, context_count, squared_norm, signature from {{ ref("eligible_nouns") }} order by noun)
