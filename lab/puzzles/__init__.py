"""Finds, confirms and explains puzzles. docs/puzzles.md describes the method."""
