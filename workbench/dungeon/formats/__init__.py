"""The files that a dungeon is read from and written to."""
