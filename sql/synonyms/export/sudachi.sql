-- One row: the file, with one line per word of a group, and an empty line after each group.
-- The third field is 0 for a word that triggers an expansion, and 1 for one that is only a target.
with group_numbers as (
    select unnest(numbers) as group_number, generate_subscripts(numbers, 1) as rule_index
    from (select string_split($group_numbers, ',') as numbers)
),

groups as (
    select
        rule_index,
        list_transform(words, lambda word, lexeme_number: printf(
            '%s,%d,%d,%d,0,0,0,(),%s,,',
            group_number, if($pos = 'noun', 1, 2), {{ "0" if symmetric else "least(lexeme_number - 1, 1)" }}, lexeme_number, word
        )) as lines
    from {{ ref("synonyms/export/rules") }}
    join group_numbers using (rule_index)
)

select coalesce(string_agg(array_to_string(lines, chr(10)) || repeat(chr(10), 2), '' order by rule_index), '')
from groups
