"""The state that a planet's panels show: the game, and what the bots make of the board."""
