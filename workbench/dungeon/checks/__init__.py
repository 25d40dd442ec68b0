"""What is wrong with a dungeon, and the fixes."""
