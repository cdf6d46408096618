-- One row per word of the current batch. Every word has a positive product, at least with itself.
select sort_key
from {{ ref("weighted/words") }}
semi join products using (word_index)
