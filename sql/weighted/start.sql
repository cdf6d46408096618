-- The ranking so far, with each word as its sort_key.
create or replace table ranked_pairs (word_key integer, neighbour_key integer, score double, shared integer, rank bigint)
