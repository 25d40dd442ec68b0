"""The findings, by what they are about."""
