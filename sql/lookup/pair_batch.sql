-- One batch of the distinct pairs in the table `source`. Pairs with the same word are mostly in the same batch.
select distinct word, neighbour
from {{ source }}
order by word, neighbour
limit $batch_size offset $batch_start
