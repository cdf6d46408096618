select document_id, source, byte_count, has_examples, built_at
from distsim_store.documents
