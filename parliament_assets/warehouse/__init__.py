"""The DuckDB file: its declared tables, how it is read, and how a run replaces it. Imports no Dagster."""
