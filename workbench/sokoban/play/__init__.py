"""Playing a level, and what is kept of it."""
