"""New levels from a seed."""
