"""An app that holds the commands of `engine`, `lab` and `campfire`, which import no Django."""
