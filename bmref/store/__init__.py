"""From data/ and the user's store, through a strict check, to SQLite; and read-only queries on it."""
