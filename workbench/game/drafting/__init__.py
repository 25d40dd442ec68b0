"""Inferring rules from the maps."""
