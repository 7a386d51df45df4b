"""A table, for one viewer."""
