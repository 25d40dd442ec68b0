"""Floors that are laid out by the plan: these rooms, these ways and no others."""
