-- One row per (noun, particle, verb) with its count, the most frequent first.
-- Reads the file $path, which has the occurrence rows of distsim.text.pipeline.BlockAnalysis.
select noun, relation as particle, collocate as verb, count(*) as count
from read_csv(
    $path,
    columns = {
        'block_index': 'bigint', 'sentence_index': 'integer', 'noun': 'varchar', 'relation': 'varchar',
        'collocate': 'varchar', 'collocate_form': 'varchar', 'compound': 'varchar'
    },
    delim = '\t', quote = '', escape = '', header = false, auto_detect = false
)
group by noun, relation, collocate
order by count desc, noun, particle, verb
