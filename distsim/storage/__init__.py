"""The database file: locking, migration, ingest and build."""
