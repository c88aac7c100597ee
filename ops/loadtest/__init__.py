"""`manage.py loadtest`: starts a temporary site, has programs play on it, and can inject faults."""
