"""Stores and shows how much of each verified match was luck. docs/luck.md explains the figures."""
