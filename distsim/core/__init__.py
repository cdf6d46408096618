"""Errors, settings and constants that every other package uses."""
