"""Plays a bot on a live site, through the public API alone. `manage.py play` runs it."""
