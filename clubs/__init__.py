"""Playing together: clubs and their events."""
