{% set words, neighbours = "synonyms/candidates/words", "synonyms/neighbours" %}
{% set coordinations = "synonyms/candidates/coordinations" %}
-- One row per candidate pair, with the features of the confidence model. distsim/synonyms/weights.py lists them.
with coordination_rates as (
    -- The share of a word's neighbours that it is coordinated with. It is high in a class such as foods or places.
    select a.word, count(form_a) / count(*) as rate
    from {{ ref(neighbours) }}
    join {{ ref(words, "a") }} on a.word = neighbours.word
    join {{ ref(words, "b") }} on b.word = neighbour
    left join {{ ref(coordinations) }} on form_a = a.normalized_form and form_b = b.normalized_form
    group by a.word
)

select
    word_a, word_b, a.noun_id as id_a, b.noun_id as id_b,
    if(length(word_a) <= length(word_b), word_a, word_b) as shorter,
    if(length(word_a) <= length(word_b), word_b, word_a) as longer,

    -- Distribution.
    score,
    ln(1 + shared) as log_shared,
    ln(best_rank) as log_best_rank,
    ln(worst_rank) as log_worst_rank,
    ln(least(greatest(a.total, b.total), 1000)) as log_count,
    coalesce(count, 0) as coordination_count,
    ln(1 + coordination_count) as log_coordinations,
    coalesce(rates_a.rate, 0) + coalesce(rates_b.rate, 0) as coordination_rate,

    -- Spelling variants. Only the strongest of the three kinds is set.
    coalesce(a.reading = b.reading, false) as equal_readings,
    a.normalized_form = b.normalized_form as same_normalized_form,
    a.folded_form = b.folded_form and not same_normalized_form as same_folded_form,
    equal_readings and not same_normalized_form and not same_folded_form as same_reading,
    same_reading and (a.kanji = '' or b.kanji = '') as kana_spelling,

    -- Shared characters.
    length(a.kanji) - length(translate(a.kanji, b.kanji, '')) as shared_kanji_count,
    shared_kanji_count / greatest(length(a.kanji || b.kanji) - shared_kanji_count, shared_kanji_count, 1) as kanji_overlap,
    a.kanji = b.kanji and a.kanji <> '' as same_kanji,
    a.is_hiragana <> b.is_hiragana as one_hiragana,
    a.is_katakana and b.is_katakana as both_katakana,
    length(shorter) > 1 and shorter[:-2] = longer[:-2] as last_character_differs,
    -- The distance is in bytes, and a kana has three.
    if(both_katakana and length(shorter) > 3 and not contains(longer, shorter), damerau_levenshtein(shorter, longer) <= 3, false)
        as similar_katakana,

    -- Abbreviations (チョコ, バイト, 警官), and the compounds that resemble them (花粉症, 夏祭り).
    both_katakana and starts_with(longer, shorter) as clipped_end,
    both_katakana and ends_with(longer, shorter) as clipped_start,
    if(
        -- In a verb, an inserted kana makes another verb: 割る, 割れる.
        $pos = 'noun' and length(shorter) between 2 and length(longer) - 1
            and longer[1] = shorter[1] and not contains(longer, shorter),
        longer like regexp_replace(shorter, '.', '\\\0%', 'g') escape '\',
        false
    ) as contraction,
    not both_katakana and length(shorter) > 1 and not same_kanji and starts_with(longer, shorter) as compound_modifier,
    not both_katakana and ends_with(longer, shorter) as compound_head,

    -- Why a rule for the pair would add little to a search, or add false matches.
    case
        when a.analyzed_form = b.analyzed_form then 'case or width only'
        when not (same_normalized_form or same_folded_form or same_reading)
            and (a.stem = b.stem or a.normalized_stem = b.normalized_stem) then 'affix'
        when a.stem = b.stem and contains(longer, shorter) then 'affix'
        when a.is_formal_noun or b.is_formal_noun then 'formal noun'
        when (a.is_ambiguous and b.kanji <> '') or (b.is_ambiguous and a.kanji <> '') then 'ambiguous kana'
        -- So short a kana spelling is often a fragment, and without readings its homophones are unknown.
        when a.is_hiragana and b.is_katakana and length(longer) <= if(equal_readings, 1, 2) then 'ambiguous kana'
    end as caveat
from {{ ref("synonyms/candidates/pairs") }}
join {{ ref(words, "a") }} on a.word = word_a
join {{ ref(words, "b") }} on b.word = word_b
left join {{ ref(coordinations) }} on form_a = a.normalized_form and form_b = b.normalized_form
left join coordination_rates as rates_a on rates_a.word = word_a
left join coordination_rates as rates_b on rates_b.word = word_b
