"""The tiles of a sphere, whatever is on them."""
