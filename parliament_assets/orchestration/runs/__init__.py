"""What a run should do, and what it works with. Imports no Dagster, so that a look at the source starts quickly."""
