-- Deletes the words that only removed blocks contained.
delete from staged.words
where word_id not in (
    select distinct word_id
    from (
        select unnest([noun_word_id, collocate_word_id, form_word_id, compound_word_id]) as word_id
        from {{ ref("build/current_occurrences") }}
    )
    where word_id is not null
)
