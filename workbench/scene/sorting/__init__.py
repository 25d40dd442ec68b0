"""The exact order in which to draw boxes."""
