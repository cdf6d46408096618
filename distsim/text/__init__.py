"""From Japanese documents to (noun, relation, collocate) occurrences.

`documents` reads files into blocks, and `pipeline` runs these stages on each block: `characters`,
`paragraphs`, `sentences`, `preprocessing`, `tagger`, `phrases` and `rules`. `conllu` replaces the stages
for parsed text.
"""
