"""Measurements of speed and memory. docs/performance.md and docs/capacity.md have the results."""
