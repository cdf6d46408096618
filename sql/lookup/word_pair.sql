-- Scope: the ids of the two requested words, and which of the two each is. See word.sql for the aliases.
select stored_noun_id as noun_id, stored_noun = $word as is_first_word, stored_noun = $other as is_second_word
from {{ ref("nouns", "stored_nouns(stored_noun_id, stored_noun)") }}
where stored_noun in ($word, $other)
