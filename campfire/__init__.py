"""Hold'em with no server and no host. docs/campfire-protocol.md is the specification."""
