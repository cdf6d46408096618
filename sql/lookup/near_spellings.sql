-- One row per known word that an unknown word may stand for, the likeliest first.
-- The regular expressions come from distsim/analysis/spelling.py.
with candidates as (
    select
        word,
        total,
        case
            when regexp_full_match(word, $variant_pattern) then 0
            when word in (select word from {{ ref("lexicon") }} where reading = $reading or normalized_form = $word) then 0
            when pos <> 'noun' and regexp_full_match(word, $inflection_pattern) then 1
            when regexp_full_match(word, $typo_pattern) then 1
            when regexp_matches(word, $variant_pattern) then greatest(1, length(word) - length($word))
            -- One kanji is an informative substring, but a few kana or one Latin letter are not.
            when contains($word, word) and regexp_matches(word, '\p{Han}|\P{Hiragana}.') then length($word) - length(word)
        end as distance
    from {{ ref("lookup/vocabulary") }}
)

select word
from candidates
where distance is not null
group by word
-- Another spelling of the word itself makes the weaker guesses unnecessary.
qualify min(distance) = 0 or min(min(distance)) over () > 0
order by min(distance), sum(total) desc, word
limit 8
