"""What is generated on the tiles."""
