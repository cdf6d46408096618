-- One row per word whose reading is known. Counts alone give none; a database built from text has a table.
select '' as word, '' as reading, '' as normalized_form
where false
