{% set word_column, collocate_column = ("noun", "verb") if pos == "noun" else ("verb", "noun") %}
-- One row per sense that has a stored sentence: the best one with $word in a typical context of that sense.
with best_occurrences as (
    select sense, sentence_id, typical.verb as collocate
    from {{ ref("examples/occurrence_sentences", "found") }}
    join {{ ref("senses/contexts", "typical") }}
        on found.particle = typical.particle and found.{{ collocate_column }} = typical.verb
    where found.{{ word_column }} = $word
    qualify row_number() over (partition by sense order by quality - 3 * rank desc, sentence_id, rank) = 1
)

select sense, sentence, collocate
from {{ ref("sentences") }}
join best_occurrences using (sentence_id)
