"""Filling rooms with names, descriptions, encounters, traps and treasure, from tables."""
