"""The tools of the world view."""
