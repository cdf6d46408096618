"""Scoring results against gold files, and the paper's experiments."""
