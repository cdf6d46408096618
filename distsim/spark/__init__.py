"""The same templates on Spark, for corpora that outgrow one machine.

>>> with distsim.spark.open("counts.parquet") as corpus:
...     corpus.thesaurus(top=5).show()  # a Spark DataFrame
"""

from distsim.core.errors import require_extra

with require_extra("spark"):
    from distsim.spark.corpus import SparkCorpus, open

__all__ = ["SparkCorpus", "open"]
