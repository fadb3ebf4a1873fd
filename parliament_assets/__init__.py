"""Every vote in the Dutch Tweede Kamer as a political compass. Read the results with `parliament_assets.api`."""

__version__ = "0.2.0"
