# For `dagster dev` without DAGSTER_HOME, which makes a temporary instance. `parliament ui` has a lasting one.
telemetry: {enabled: false}
nux: {enabled: false}
python_logs: {python_log_level: INFO}
