"""What every search stands on: the maze, positions, moves, and the store of nodes."""
