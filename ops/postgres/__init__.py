"""Django's Postgres backend, which gives up quickly on a server that is dead or hung."""
