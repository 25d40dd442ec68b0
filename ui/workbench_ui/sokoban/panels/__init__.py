"""The docks and strips of the Sokoban editor."""
