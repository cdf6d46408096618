-- One row per word of the group files. A group name is local to its file.
create or replace table gold_words as
with memberships as (
    select b as word, dense_rank() over (order by file_index, a) as group_id
    from gold_entries
    where kind = 'groups'
)

select word, list(group_id) as group_ids
from memberships
group by word;

-- One row per line of the ratings and the sheets. The value of an unjudged pair is null.
create or replace table gold_pairs as
select file_index, kind, least(a, b) as word_a, greatest(a, b) as word_b, value
from gold_entries
where kind <> 'groups'
