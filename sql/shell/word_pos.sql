-- At most one row: the requested word, and the part of speech in which it is looked up.
select requested_word, requested_pos
from {{ ref("lookup/word_totals") }}
order by weight desc, requested_pos
limit 1
