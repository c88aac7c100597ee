"""What an operator sees of a running site: its logs, its metrics and its health."""
