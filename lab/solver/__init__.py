"""Trains the tables of the Hold'em bot `solver`."""
