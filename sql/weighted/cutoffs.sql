-- One row per word of products(word_index, neighbour_index, product), which has each word's $product_count largest
-- dot products. No other product of the word exceeds the cutoff.
select word_index, if(count(*) = $product_count, cast(min(product) as double), 0) as cutoff
from products
group by word_index
