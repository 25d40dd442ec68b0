"""Feature-space search, which finds some solution of a big level quickly."""
