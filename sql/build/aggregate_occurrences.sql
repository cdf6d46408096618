-- Under --no-examples, sums and sorts the occurrences of each block, so that they do not reveal its sentences.
insert into staged.occurrences
select block_id, null, noun_word_id, relation, collocate_word_id, form_word_id, compound_word_id, sum(count)
from staged.occurrences
where block_id in (select block_id from staged.blocks join staged.documents using (document_id) where not has_examples)
group by all
order by all;

delete from staged.occurrences
where sentence_id is not null
    and block_id in (select block_id from staged.blocks join staged.documents using (document_id) where not has_examples)
