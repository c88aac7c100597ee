"""Chat rooms of any kind. Each is known only by a key, such as `dm:4:9` or `table:ID`."""
