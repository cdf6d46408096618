"""Similarity rankings and lookups over loaded counts."""
