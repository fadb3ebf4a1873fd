"""Files for other programs: tables as Parquet or CSV, and the vote matrices."""
