"""What the objects of someone's map do in play, as far as their names and properties tell."""
