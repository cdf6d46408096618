{% from "build/quality.sql" import sentence_quality %}
{% macro read_tsv(path, columns) -%}
    read_csv(
        {{ path }}, columns = {{ columns }}, delim = '\t', new_line = '\n', quote = '', escape = '', header = false,
        auto_detect = false, hive_partitioning = false, max_line_size = 16_000_000, buffer_size = 16_000_000
    )
{%- endmacro %}
{% set block_id = "$first_block_id + block_index" %}
{# A block has fewer than 10,000,000 characters, so the ids of two blocks never overlap. #}
{% set sentence_id = "(%s)::bigint * 10_000_000 + sentence_index" % block_id %}
{% set new_occurrences = read_tsv("$occurrences_path", {
    "block_index": "integer", "sentence_index": "integer", "noun": "varchar", "relation": "varchar",
    "collocate": "varchar", "form": "varchar", "compound": "varchar"
}) %}
-- Stages the output of the text pipeline, with an id for each word. staged.words holds the stored words.
insert into staged.sentences
select {{ sentence_id }}, {{ block_id }}, line, sentence, {{ sentence_quality("sentence") }}
from {{ read_tsv("$sentences_path", {
    "block_index": "integer", "sentence_index": "integer", "line": "bigint", "sentence": "varchar"
}) }};

-- The lexicon lists every word of the occurrences at least once.
insert into staged.words
select
    (select coalesce(max(word_id), 0) from staged.words) + row_number() over (order by word),
    word, min(reading), min(normalized_form)
from {{ read_tsv("$lexicon_path", {"word": "varchar", "reading": "varchar", "normalized_form": "varchar"}) }}
anti join staged.words using (word)
group by word
order by word;

-- The optimizer cannot estimate the rows of a TSV file, and would build a hash table of the occurrences.
set disabled_optimizers = 'join_order,build_side_probe_side';

insert into staged.occurrences
select
    {{ block_id }}, {{ sentence_id }},
    coalesce(nouns.word_id, error('The lexicon lacks ' || noun)),
    relation,
    coalesce(collocates.word_id, error('The lexicon lacks ' || collocate)),
    coalesce(forms.word_id, collocates.word_id),
    compounds.word_id,
    1
from {{ new_occurrences }}
left join staged.words as nouns on noun = nouns.word
left join staged.words as collocates on collocate = collocates.word
left join staged.words as forms on nullif(form, collocate) = forms.word
left join staged.words as compounds on compound = compounds.word;

reset disabled_optimizers
