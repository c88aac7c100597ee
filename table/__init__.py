"""A table as a pure fold over its log. Nothing here touches the database or a socket."""
