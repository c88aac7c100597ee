"""Measures how much of a result was luck. docs/luck.md explains the method."""
