select sentence_id, document_id, source, line, sentence, quality
from distsim_store.sentences
join distsim_store.blocks using (block_id)
join distsim_store.documents using (document_id)
