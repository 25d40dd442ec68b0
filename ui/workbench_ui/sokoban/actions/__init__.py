"""The commands of the Sokoban editor. Each is written for the part that it acts on."""
