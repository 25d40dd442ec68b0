"""What the user draws and plays with, and the models that those work on."""
