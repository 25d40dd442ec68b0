"""The generators, which turn parameters into rooms, corridors and things."""
