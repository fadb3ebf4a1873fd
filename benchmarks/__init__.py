"""Times the commands as whole processes, beside their baselines. Run `python -m benchmarks --help`."""
