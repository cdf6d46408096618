-- One row per eligible noun, with its signature and the number of contexts that it keeps.
select noun, signature, context_count as contexts
from {{ ref("eligible_nouns", scope="lookup/listed_headwords" if has_headwords else none) }}
order by noun
