{% macro stem(word) -%}
    left({{ word }}, greatest(length({{ word }}) - case when ends_with({{ word }}, 'する') then 2 else 1 end, 1))
{%- endmacro %}
{% call cte("scored_matches") %}
-- A frequent collocation is typical of the word, whereas a rare one may be a parse error.
select
    sentence_id, stored_relation, word_id, partner_word_id,
    quality
        + 4 * ln(count(*) over (partition by stored_relation, partner_word_id))
        -- A topic says little about the word, and part of a compound is not a use of the word itself.
        - case stored_relation when 'topic' then 6 when 'compound_head' then 15 when 'compound_modifier' then 15 else 0 end
        -- Unless one collocate is requested, each further sentence with the same one is worth less.
        - case when $collocate = '' then 12 else 0 end * ln(row_number() over (
            partition by partner_word_id order by quality desc, sentence_id, stored_relation, word_id
        )) as priority
from {{ ref("examples/matches") }}
join (select sentence_id, quality from {{ ref("sentences") }}) using (sentence_id)
{% endcall %}
{% call cte("best_matches") %}
-- Only these sentences are read, each with its best match. The multiplier scatters ties over the corpus.
from (
    from {{ ref("scored_matches") }}
    qualify row_number() over (
        partition by sentence_id order by priority desc, stored_relation, partner_word_id, word_id
    ) = 1
)
{% if not (read_all_matches | default(false)) %}
qualify row_number() over (order by priority desc, sentence_id % 10007 * 6007 % 10007, sentence_id) <= 4 * $top + 20
{% endif %}
{% endcall %}
{% call cte("candidates") %}
-- The closer the two words are, the clearer the example.
select
    block_id, line, sentence, headword, stored_relation, partner,
    row_number() over (order by priority - least(greatest(gap - 1, 0), 15) desc, sentence_id) as position
from (
    select
        *,
        instr(sentence, {{ stem("headword") }}) as headword_start,
        instr(sentence, {{ stem("partner") }}) as partner_start,
        case
            when headword_start * partner_start = 0 then 100
            else greatest(partner_start - headword_start - length(headword), headword_start - partner_start - length(partner))
        end as gap
    from {{ ref("best_matches") }}
    join (select sentence_id, block_id, line, sentence from {{ ref("sentences") }}) using (sentence_id)
    join (select word_id, word as headword from {{ ref("words") }}) using (word_id)
    join (select word_id as partner_word_id, word as partner from {{ ref("words") }}) using (partner_word_id)
)
{% endcall %}
{% set candidate_columns = "position, block_id, line, sentence, headword, stored_relation, partner" %}
{% call cte("shingles") %}
-- One row per candidate and run of four letters in it, with the best candidate that has that run.
select {{ candidate_columns }}, min(position) over (partition by substr(letters, start, 4)) as first_position
from (
    select *, unnest(range(1, least(greatest(length(letters) - 2, 2), 200))) as start
    from (select *, regexp_replace(sentence, '\PL+', '', 'g') as letters from {{ ref("candidates") }})
)
{% endcall %}
{% call cte("distinct_candidates") %}
-- A candidate is dropped if more than half of its runs occur in one better candidate.
select {{ candidate_columns }}
from (
    select {{ candidate_columns }}, first_position, count(*) as shingle_count
    from {{ ref("shingles") }}
    group by all
)
group by {{ candidate_columns }}
having 2 * max(case when first_position < position then shingle_count else 0 end) <= sum(shingle_count)
{% endcall %}
{% call cte("top_candidates") %}
from {{ ref("distinct_candidates") }}
qualify row_number() over (order by position) <= $top
{% endcall %}
-- The $top best sentences with $word. `word` and `collocate` are dictionary forms, spelled as in the sentence.
select source, line, sentence, headword as word, stored_relation as relation, partner as collocate
from {{ ref("top_candidates") }}
join {{ ref("blocks") }} using (block_id)
join {{ ref("documents") }} using (document_id)
order by position
