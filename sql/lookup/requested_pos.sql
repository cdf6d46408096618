-- One row: the requested word and its part of speech. A macro derives the latter in shell/word_pos.sql.
select $word as requested_word, $pos as requested_pos
