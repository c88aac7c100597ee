"""The ladder's rungs and arithmetic, which the site and the benchmark share. See docs/ladder.md."""
