"""Questions put to the warehouse: functions from a connection to typed rows, for the command line and the API alike.

A `window` is any period that `periods.parse_period` reads.

They answer within a second, so nothing here imports Dagster, scikit-learn, SciPy, Plotly or UMAP.
"""
