-- Count rows for $copy_count times the nouns of $file on the same contexts, in a fixed random order.
-- Copy 0 is the original. Each other copy renames the nouns and swaps verbs of adjacent frequency under each
-- particle, so context frequencies keep their distribution and no noun is a duplicate of another.
with counts as materialized (
    from read_csv(
        $file, auto_detect = false, delim = '\t', quote = '',
        columns = {noun: varchar, particle: varchar, verb: varchar, count: bigint}
    )
),

ranked_verbs as materialized (
    select particle, verb, row_number() over (partition by particle order by sum(count) desc, verb) - 1 as rank
    from counts
    group by particle, verb
),

swaps as (
    select copy_index, original.particle, original.verb, coalesce(swapped.verb, original.verb) as swapped_verb
    from (select *, xor(rank, copy_index) as swapped_rank from ranked_verbs, range($copy_count) as copies(copy_index)) as original
    left join ranked_verbs as swapped on swapped.particle = original.particle and swapped.rank = swapped_rank
)

select noun || if(copy_index = 0, '', '#' || copy_index), particle, swapped_verb, count
from counts
join swaps using (particle, verb)
order by hash(noun, particle, verb, copy_index)
