"""A plan: its file, its check, patterns to start from, and the plan that a dungeon shows."""
