"""Isometric and staggered maps of Tiled: opening one, writing one, and merging it back."""
