"""Backups that restore into SQLite or Postgres, whichever they came from."""
