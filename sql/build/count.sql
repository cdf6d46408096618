{% from "macros/relations.sql" import collocate_pos %}
-- The counts of the documents, as text_nouns, text_contexts and text_triples. Fills staged.spellings.
create table stop_word_ids as
select word_id from staged.words
where word in (select unnest(stop_words) from staged.properties);

create table collocate_counts as
select relation, collocate_word_id, form_word_id, sum(count) as count
from {{ ref("build/current_occurrences") }}
group by relation, collocate_word_id, form_word_id;

-- The tokenizer does not normalize a kana verb that has several kanji spellings, such as つける. It joins the
-- homophone that has 90% of their occurrences, unless the kana form is over twice as frequent (よる and 寄る).
create table kana_forms as
with forms as (
    select
        form_word_id,
        arg_max(spellings.reading, (count, spellings.word)) as reading,
        regexp_full_match(forms.word, '[ぁ-んー]+') as is_kana,
        sum(count) as count
    from collocate_counts
    join staged.words as forms on form_word_id = forms.word_id
    join staged.words as spellings on collocate_word_id = spellings.word_id
    where {{ collocate_pos("relation") }} <> 'noun'
    group by form_word_id, is_kana
),

dominant_forms as (
    from forms
    where not is_kana
    qualify 10 * count >= 9 * sum(count) over (partition by reading)
)

select forms.form_word_id, dominant_forms.form_word_id as kanji_word_id
from forms
join dominant_forms using (reading)
where forms.is_kana and forms.count <= 2 * dominant_forms.count;

-- All spellings with one normalized form are one collocate, which the commonest of them represents.
insert into staged.spellings
with spellings as (
    select
        word as spelling,
        first_value(word) over (
            partition by coalesce(kanji_word_id, form_word_id) order by sum(count) desc, word
        ) as collocate,
        collocate_word_id,
        form_word_id,
        sum(count) as count
    from collocate_counts
    join staged.words on collocate_word_id = word_id
    left join kana_forms using (form_word_id)
    group by word, collocate_word_id, form_word_id, kanji_word_id
)

from spellings
where collocate_word_id not in (from stop_word_ids)
    and form_word_id not in (from stop_word_ids)
    and collocate not in (select unnest(stop_words) from staged.properties)
order by collocate_word_id, form_word_id;

create table text_contexts as
select
    (row_number() over ())::integer as context_id,
    relation as particle,
    collocate as verb,
    collocate_word_id,
    form_word_id
from collocate_counts
join staged.spellings using (collocate_word_id, form_word_id);

-- Each mention of a compound has exactly one compound_modifier row.
create table frequent_compounds as
select compound_word_id
from {{ ref("build/current_occurrences") }}
where relation = 'compound_modifier' and compound_word_id is not null
group by compound_word_id
having sum(count) >= $min_compound_count;

-- A frequent compound has the contexts of its head, except for its own modifier.
create table text_triples as
select noun_id, context_id, count
from (
    select noun_word_id as noun_id, relation as particle, collocate_word_id, form_word_id, count
    from {{ ref("build/current_occurrences") }}
    union all
    select compound_word_id, relation, collocate_word_id, form_word_id, count
    from {{ ref("build/current_occurrences") }}
    semi join frequent_compounds using (compound_word_id)
    where relation <> 'compound_modifier'
)
join text_contexts using (particle, collocate_word_id, form_word_id)
where noun_id not in (from stop_word_ids);

create view text_nouns as select word_id as noun_id, word as noun from staged.words
