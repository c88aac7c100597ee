"""Playing alone: luck, the ladder, the daily deal and puzzles."""
