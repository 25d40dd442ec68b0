"""The files and the loose text that hold levels."""
