"""Synonym candidates, review decisions and search-engine exports."""
