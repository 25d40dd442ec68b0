"""A* for the fewest pushes or moves."""
