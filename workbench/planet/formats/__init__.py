"""The files that a planet is read from and written to."""
