{% from "macros/relations.sql" import collocate_pos %}
{# As in lookup/word.sql, no column that is in scope beside an argument may be named like a caller's column. #}
{% for name, parameter in [("word", "$word"), ("collocate", "$collocate")] %}
{% call cte(name ~ "_as_noun") %}
select stored_word_id as word_id
from {{ ref("examples/counted_words", "stored_words(stored_word_id, stored_word)") }}
where stored_word = {{ parameter }}
{% endcall %}
{% call cte(name ~ "_as_collocate") %}
-- Any spelling selects all spellings of the collocate.
select collocate_word_id, form_word_id
from (
    select distinct stored_collocate
    from {{ ref("spellings", "stored_spellings(stored_spelling, stored_collocate)") }}
    where stored_spelling = {{ parameter }}
)
join {{ ref("spellings") }} on collocate = stored_collocate
{% endcall %}
{% endfor %}
{% call cte("stored_occurrences", materialized=false) %}
select sentence_id, relation as stored_relation, noun_word_id, compound_word_id, collocate_word_id, form_word_id
from {{ ref("occurrences") }}
where sentence_id is not null
{% endcall %}
{% call cte("noun_matches") %}
select sentence_id, stored_relation, word_id, collocate_word_id, form_word_id
from {{ ref("word_as_noun") }}
join {{ ref("stored_occurrences") }} on noun_word_id = word_id
union all
select sentence_id, stored_relation, word_id, collocate_word_id, form_word_id
from {{ ref("word_as_noun") }}
join {{ ref("stored_occurrences") }} on compound_word_id = word_id
where stored_relation <> 'compound_modifier'
{% endcall %}
{% call cte("selected_collocates") %}
select collocate_word_id, form_word_id from {{ ref("collocate_as_collocate") }}
union all
select collocate_word_id, form_word_id
from (select collocate_word_id, form_word_id from {{ ref("spellings") }})
where $collocate = ''
{% endcall %}
{% call cte("predicate_matches") %}
select sentence_id, stored_relation, collocate_word_id, noun_word_id, compound_word_id
from {{ ref("word_as_collocate") }}
join {{ ref("stored_occurrences") }} using (collocate_word_id, form_word_id)
where {{ collocate_pos("stored_relation") }} <> 'noun'
{% endcall %}
-- One row per occurrence of $word, as a noun, a verb or an adjective, with its partner in the triple.
-- An empty $collocate or $relation matches any.
select sentence_id, stored_relation, word_id, partner_word_id
from (
    select sentence_id, stored_relation, word_id, collocate_word_id as partner_word_id
    from {{ ref("noun_matches") }}
    join {{ ref("selected_collocates") }} using (collocate_word_id, form_word_id)
    union all
    select sentence_id, stored_relation, collocate_word_id, coalesce(word_id, noun_word_id)
    from {{ ref("predicate_matches") }}
    cross join (select max(word_id) as word_id from {{ ref("collocate_as_noun") }})
    where $collocate = '' or word_id in (noun_word_id, compound_word_id)
)
where $relation = '' or $relation = stored_relation
