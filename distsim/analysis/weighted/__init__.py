"""The weighted measures, ppmi-cosine and refined."""
