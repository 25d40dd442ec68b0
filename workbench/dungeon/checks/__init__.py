"""What can be worked out about a dungeon: its reach, its figures and its problems."""
