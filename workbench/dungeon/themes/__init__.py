"""A dungeon's own themes: learning them, dressing floors in them, their props and their maps."""
