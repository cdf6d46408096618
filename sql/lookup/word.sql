{#
DuckDB pastes a macro's argument into its body, where a column of the same name captures a caller's column, as in
similar_to(noun). So the columns here have aliases, and in a template that a macro reads, a relation that depends
on the argument must precede, in the `from` clause, every relation with a column of words.
#}
-- Scope: the id of the requested word.
select stored_noun_id as noun_id
from {{ ref("nouns", "stored_nouns(stored_noun_id, stored_noun)") }}
where stored_noun = $word
