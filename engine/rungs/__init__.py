"""The bots that fill the ladder's rungs, below and between each game's own bots.

They are found only by their labels, such as `novice@1`. Stored matches replay against them, so a
change is a new version.
"""
