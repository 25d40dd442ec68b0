"""The dialog in which the user assigns their own tiles to terrains, materials and types."""
