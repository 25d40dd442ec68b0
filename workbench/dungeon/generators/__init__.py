"""From parameters to rooms, corridors and things."""
