-- One row per triple, in an order that depends only on its words and $seed. A sample is a prefix.
select noun, particle, verb, cast(count as bigint) as count
from {{ ref("triples") }}
join {{ ref("nouns") }} using (noun_id)
join {{ ref("contexts") }} using (context_id)
order by md5_number(concat_ws(chr(9), $seed, noun, particle, verb))
