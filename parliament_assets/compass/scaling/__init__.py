"""Reads any chamber's votes from a CSV, for `parliament scale`. The way in is `reader.read_matrix`."""
