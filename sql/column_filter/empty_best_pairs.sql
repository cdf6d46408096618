-- No rows, and the columns of best_pairs.sql.
select 0 as word, 0 as neighbour, cast(0 as double) as score, 0 as shared
limit 0
