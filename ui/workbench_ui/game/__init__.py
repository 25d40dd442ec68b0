"""The world view of a game."""
