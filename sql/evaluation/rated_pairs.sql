-- One row per pair that has a rating.
select distinct word_a as word, word_b as neighbour
from gold_pairs
where kind = 'ratings'
