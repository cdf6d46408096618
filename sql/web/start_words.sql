-- One row per part of speech and each of its most frequent words.
-- Words in hiragana alone come last, since the most frequent of them are function words.
select pos, word
from (
    select
        pos,
        word,
        row_number() over (partition by pos order by regexp_full_match(word, '\p{Hiragana}+'), total desc, word) as rank
    from {{ ref("lookup/vocabulary") }}
)
where rank <= $top
order by pos <> 'noun', pos, rank
