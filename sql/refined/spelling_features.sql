{% from "macros/weights.sql" import unit with context %}
{% from "refined/constants.sql" import extract_kanji, spelling_share %}
{% call cte("word_spellings") %}
    select word_index, concat(noun, normalized_form) as spellings, coalesce(reading, noun) as reading
    from {{ ref("refined/vocabulary") }}
    left join {{ ref("lexicon") }} on word = noun
{% endcall %}
{% call cte("feature_texts") %}
    select word_index, unnest({{ extract_kanji("spellings") }}) as feature, 10000 as scale
    from {{ ref("word_spellings") }}
    union
    select word_index, '/' || reading, 3000
    from {{ ref("word_spellings") }}
{% endcall %}
{% call cte("feature_frequencies") %}
    -- The indexes follow those of the contexts, the classes and the words, which share matrices with them.
    select
        feature,
        ln(1 + (select count(*) from {{ ref("refined/vocabulary") }}) / count(*)) as inverse_frequency,
        row_number() over (order by feature)
            + (select greatest(max(feature_index), (select count(*) from {{ ref("context_totals") }})) from {{ ref("refined/class_features") }})
            + (select count(*) from {{ ref("refined/vocabulary") }}) as feature_index
    from {{ ref("feature_texts") }}
    group by feature
{% endcall %}
-- One row per word and feature of its spelling: each kanji of the word or of its normalized form, and its reading.
-- A rare feature weighs more. The squared norm of a word's weights is spelling_share.
select
    word_index,
    cast(feature_index as integer) as feature_index,
    cast(round({{ unit }} * weight * sqrt({{ spelling_share }} / sum(weight * weight) over (partition by word_index))) as integer) as weight
from (
    select word_index, feature_index, round(scale * inverse_frequency) as weight
    from {{ ref("feature_texts") }}
    join {{ ref("feature_frequencies") }} using (feature)
)
