# Copied once to dagster/ in the data folder; edit the copy to change an instance.
telemetry: {enabled: false}
nux: {enabled: false}
python_logs: {python_log_level: INFO}

# Runs take turns on a lock of their own, which a dead run cannot hold. It would hold a place in this queue.
concurrency:
  runs: {max_concurrent_runs: -1}

retention:
  sensor: {purge_after_days: 7}

event_log_storage:
  module: parliament_assets.orchestration.event_log
  class: KeptOpenEventLog
  config:
    base_dir: {env: DAGSTER_HOME}

# Steps log through Dagster's event log. Capturing stdout as well would start two processes for each run.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
