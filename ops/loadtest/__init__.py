"""`manage.py loadtest`: a throw-away site, programs that play on it, and faults done to it."""
