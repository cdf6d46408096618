-- One row: the facts of the comparison in the table `source` that decide whether the pair can be ranked.
select
    max(count_a) filter (section = 'contexts' and item = 'kept') as contexts_a,
    max(count_b) filter (section = 'contexts' and item = 'kept') as contexts_b,
    count(*) filter (section = 'shared') as shared,
    bool_or(section = 'buckets' and note = 'parted') as in_different_buckets
from {{ source }}
