"""Puzzles on the site: tries, ratings and players' own puzzles. `lab.puzzles` makes them."""
