-- One row per part of speech of $word, with its count and its reading.
select pos, cast(total as bigint) as count, (select min(reading) from {{ ref("lexicon") }} where word = $word) as reading
from {{ ref("lookup/vocabulary") }}
where word = $word
order by count desc, pos
