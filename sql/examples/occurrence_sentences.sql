{% set materialized = false %}
-- One row per occurrence of a triple whose sentence is stored. A compound has the rows of its head.
select nouns.word as noun, relation as particle, collocate as verb, sentence_id, quality
from (
    select noun_word_id, relation, collocate_word_id, form_word_id, sentence_id
    from {{ ref("occurrences") }}
    union all
    select compound_word_id, relation, collocate_word_id, form_word_id, sentence_id
    from {{ ref("occurrences") }}
    where compound_word_id is not null and relation <> 'compound_modifier'
)
join {{ ref("examples/counted_words", "nouns") }} on noun_word_id = word_id
join {{ ref("spellings") }} using (collocate_word_id, form_word_id)
join {{ ref("sentences") }} using (sentence_id)
