"""Kits: sprites and materials that belong together, from pictures or from a shared file."""
