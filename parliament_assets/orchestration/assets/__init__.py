"""The assets. A body calls a builder and returns its rows by table; it holds no SQL, HTTP or linear algebra."""
