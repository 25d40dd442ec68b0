"""The files that a scene is read from and written to."""
