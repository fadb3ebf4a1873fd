"""The Dagster side: assets, jobs, checks, the sensor and the schedule. No other package imports Dagster."""
