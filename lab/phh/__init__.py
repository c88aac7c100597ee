"""Poker hand histories in the PHH format. docs/hand-histories.md says how they are read."""
