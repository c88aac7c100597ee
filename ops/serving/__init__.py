"""The processes that serve the site: their sockets, static files, workers and limits."""
