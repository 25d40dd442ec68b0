"""The panels beside the world view."""
