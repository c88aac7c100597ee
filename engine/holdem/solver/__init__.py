"""The heads-up bot `solver`: how it sorts hands, its tables, its play and its training loop."""
