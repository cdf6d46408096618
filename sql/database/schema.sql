{# The tables and views of database format 2: what one row stands for, and each column's type and meaning. #}
{% set columns = {
    "block_id": ("integer", "The id of the block of text."),
    "built_at": ("timestamp", "When the document was analysed, in UTC."),
    "byte_count": ("bigint", "The length of the text, in bytes of UTF-8."),
    "collocate": ("varchar", "The commonest spelling of the collocate, as in the verb column of the counts."),
    "collocate_word_id": ("integer", "The collocate as it is spelled in the text, in words."),
    "compound_word_id": ("integer", "The compound whose head is the noun, in words, or null."),
    "context_id": ("integer", "The id of the particle and verb. It may change at each write."),
    "count": ("bigint", "The number of occurrences."),
    "default_measure": ("varchar", "The measure of a query without --measure."),
    "document_id": ("integer", "The id of the document. It changes when the text changes."),
    "file": ("varchar", "The file that holds the document, as it was named."),
    "form_word_id": ("integer", "The normalized form of the collocate, in words."),
    "has_examples": ("boolean", "Whether the sentences of the document are stored."),
    "ingested_at": ("timestamp", "When the file was ingested, in UTC."),
    "line": ("bigint", "The line of the source on which the sentence starts, or its row or page."),
    "neighbour": ("varchar", "A word similar to the headword."),
    "normalize": ("boolean", "Whether the documents were built with --normalize."),
    "normalized_form": ("varchar", "The standard spelling of the word, or null if it is unknown."),
    "noun": ("varchar", "The noun, in NFC."),
    "noun_id": ("integer", "The id of the noun. It may change at each write."),
    "noun_word_id": ("integer", "The noun, in words."),
    "options_digest": ("varchar", "The digest of the options with which the document was analysed."),
    "particle": ("varchar", "The case particle, or the name of another relation."),
    "path": ("varchar", "The absolute path of the file, or - for a stream."),
    "path_digest": ("varchar", "The SHA-256 of the absolute path of the file."),
    "place": ("integer", "The position in the order of ingesting, from 1."),
    "pmi": ("double", "Pointwise mutual information of the noun and its context, by the natural logarithm."),
    "prefix_digests": ("varchar[]", "The SHA-256 of each shorter known text that the document starts with."),
    "quality": ("smallint", "How suitable the sentence is as an example. 100 is the best."),
    "rank": ("bigint", "The rank of the neighbour, from 1."),
    "reading": ("varchar", "The reading of the word in katakana, or null if it is unknown."),
    "relation": ("varchar", "The case particle, or the name of another relation."),
    "relative_path_digest": ("varchar", "The SHA-256 of the path of the file relative to the database."),
    "rows": ("bigint", "The number of rows that were added."),
    "score": ("double", "The similarity."),
    "sentence": ("varchar", "The text of the sentence."),
    "sentence_id": ("bigint", "The id of the sentence, ascending within a block. Null under --no-examples."),
    "settings": ("varchar", "The options, as JSON."),
    "sha256": ("varchar", "The SHA-256 of the content."),
    "shared": ("bigint", "The number of contexts that both words keep."),
    "source": ("varchar", "The document, as it was named."),
    "spelling": ("varchar", "A spelling of a collocate, in its dictionary form."),
    "stop_words": ("varchar[]", "The words that are left out of the counts of the documents."),
    "stores_examples": ("boolean", "Whether the sentences of new documents are stored by default."),
    "terms": ("varchar[]", "The words that the tokenizer keeps whole."),
    "total": ("double", "The sum of its counts."),
    "verb": ("varchar", "The verb, or the collocate of another relation, in NFC."),
    "version": ("integer", "The format version of this file."),
    "word": ("varchar", "The word, in NFC."),
    "word_id": ("integer", "The id of the word."),
    "write_id": ("varchar", "A random id of the latest write. The macros read the schema distsim_<write_id>."),
    "written_by": ("varchar", "The version of distsim that made the latest write."),
} %}

{# The schema distsim_store. Format 1 has the first seven tables. #}
{% set tables = {
    "format": ("One row: the format version.", "version written_by"),
    "ingested": ("One row per ingested file.", "place path sha256 rows ingested_at"),
    "nouns": ("One row per noun.", "noun_id noun"),
    "contexts": ("One row per context.", "context_id particle verb"),
    "noun_totals": ("One row per noun, with its total.", "noun_id total"),
    "context_totals": ("One row per context, with its total.", "context_id total"),
    "scored": ("One row per triple, by id.", "noun_id context_id count pmi"),
    "properties": (
        "One row: the values that apply to the whole database.",
        "write_id default_measure stores_examples normalize terms stop_words"),
    "ingested_sizes": ("One row per ingested content whose length is known.", "sha256 byte_count"),
    "ingested_counts": (
        "One row per triple from count files. Empty unless the database also has documents.",
        "noun_id context_id count"),
    "documents": (
        "One row per distinct text.",
        "document_id source sha256 byte_count prefix_digests options_digest has_examples built_at"),
    "document_names": (
        "One row per name under which a text was last read.",
        "path_digest relative_path_digest file source sha256"),
    "blocks": ("One row per independently analysed part of a document.", "block_id document_id sha256"),
    "sentences": ("One row per sentence.", "sentence_id block_id line sentence quality"),
    "words": ("One row per word of the occurrences.", "word_id word reading normalized_form"),
    "occurrences": (
        "One row per occurrence of a triple, or per triple and block under --no-examples.",
        "block_id sentence_id noun_word_id relation collocate_word_id form_word_id compound_word_id count"),
    "spellings": (
        "One row per spelling and normalized form of a collocate.",
        "spelling collocate collocate_word_id form_word_id count"),
} %}

{# The schema main. #}
{% set public_relations = {
    "counts": ("One row per triple.", "noun particle verb count"),
    "associations": ("One row per triple, with its PMI.", "noun particle verb count pmi"),
    "neighbours": ("One row per headword and saved neighbour.", "word rank neighbour score shared"),
    "neighbours_settings": ("One row: the settings of the saved neighbours.", "settings"),
    "documents": ("One row per document.", "document_id source byte_count has_examples built_at"),
    "sentences": ("One row per sentence.", "sentence_id document_id source line sentence quality"),
    "examples": (
        "One row per occurrence of a triple, with its sentence.",
        "noun particle verb source line sentence quality"),
} %}

{% macro define_table(name) -%}
    ({% for column in tables[name][1].split() %}"{{ column }}" {{ columns[column][0] }}{{ ", " if not loop.last }}{% endfor %})
{%- endmacro %}

{# The rows of a JSON array of objects, with the columns of the table `name`. #}
{% macro parse_rows(name, json) -%}
    select unnest(object) from (select unnest(from_json_strict({{ json }}, '[{
    {%- for column in tables[name][1].split() %}"{{ column }}": "{{ columns[column][0] }}"{{ ", " if not loop.last }}{% endfor -%}
    }]')) as object)
{%- endmacro %}

{# The prefix of the comment also marks the object as distsim's, and so as safe to replace. #}
{% macro add_comments(kind, name, definition) %}
comment on {{ kind }} {{ name }} is 'distsim: {{ definition[0] }}';
{% for column in definition[1].split() %}
comment on column {{ name }}."{{ column }}" is '{{ columns[column][1] }}';
{% endfor %}
{% endmacro %}
