"""Isometric scenes: boxes of any size, drawn in an order that is always right."""
