-- One row per context that two tiles of a bucket both have. Each pair of nouns belongs to exactly one block.
select
    xxhash64(signature, probes.tile, partners.tile) as block,
    probes.tile = partners.tile as is_diagonal,
    probes.nouns as probes,
    partners.nouns as partners
from {{ ref("spark/postings", "probes") }}
join {{ ref("spark/postings", "partners") }} using (signature, context_id)
where probes.tile < partners.tile or (probes.tile = partners.tile and size(probes.nouns) > 1)
