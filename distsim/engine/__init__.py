"""Template compilation and SQL execution."""
