"""Running the site: serving, backups, monitoring, the load test, and local Postgres and Redis."""
