"""Reads any chamber's actor x vote CSV, for `parliament scale`."""
