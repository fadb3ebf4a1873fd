"""From the source's records to the record tables, and from its changes to quarters. Imports no Dagster."""
