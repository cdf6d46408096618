-- One row per word and text that finds it: its spelling, that in lower case, and its reading.
select distinct unnest(list_filter([word, lower(word), reading], lambda text: text <> '')) as search_key, word, count
from (select word, cast(max(total) as bigint) as count from {{ ref("lookup/vocabulary") }} group by word)
left join {{ ref("lexicon") }} using (word)
order by search_key
