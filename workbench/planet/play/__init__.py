"""The land-grab: its rules, the bots that play it, and what their games say of a board."""
