-- The number of ordered pairs of a tile's entries that have the same context.
select sum(len(partner_offsets) * (len(partner_offsets) - 1))
from query_table($postings)
