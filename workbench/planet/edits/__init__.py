"""Edits, each a function from planet to planet. One that changes nothing returns its argument."""
