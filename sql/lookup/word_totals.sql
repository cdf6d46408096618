-- One row per part of speech that either requested word has, with a weight for choosing among them.
-- A word is a noun unless it is ten times more frequent as a verb or an adjective. See word.sql for the aliases.
select stored_word as requested_word, stored_pos as requested_pos, stored_total * case stored_pos when 'noun' then 10 else 1 end as weight
from {{ ref("lookup/vocabulary", "stored_words(stored_word, stored_pos, stored_total)") }}
where stored_word in ($word{{ ", $other" if has_other | default(false) }})
