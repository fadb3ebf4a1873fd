# Copied once to dagster/ in the data folder; edit the copy to change an instance.
telemetry: {enabled: false}
nux: {enabled: false}
python_logs: {python_log_level: INFO}

# Runs wait on a lock of their own, which a dead run cannot hold. It would hold a place in this queue.
concurrency:
  runs: {max_concurrent_runs: -1}

retention:
  sensor: {purge_after_days: 7}

# Steps log through the event log. Capturing stdout too would take the terminal from a run, and so its progress bars.
compute_logs:
  module: dagster.core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
