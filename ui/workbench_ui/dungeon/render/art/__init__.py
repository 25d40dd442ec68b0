"""The built-in tiles, drawn in code at 16 pixels a side."""
