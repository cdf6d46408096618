"""The tuned plans of the similarity join for the set measures. docs/join.md describes them."""
