"""Drawing a whole game."""
