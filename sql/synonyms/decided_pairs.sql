-- One row per line of $pairs, which holds two tab-separated words.
select row_number() over (order by word_a, word_b) as rank, word_a, word_b
from (
    select split_part(line, chr(9), 1) as word_a, split_part(line, chr(9), 2) as word_b
    from (select unnest(string_split($pairs, chr(10))) as line)
    where line <> ''
)
