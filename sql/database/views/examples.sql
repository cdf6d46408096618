select noun, particle, verb, source, line, sentence, quality
from {{ ref("examples/occurrence_sentences") }}
join (select sentence_id, block_id, line, sentence from distsim_store.sentences) using (sentence_id)
join distsim_store.blocks using (block_id)
join distsim_store.documents using (document_id)
