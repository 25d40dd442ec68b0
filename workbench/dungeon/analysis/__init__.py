"""What can be worked out about a dungeon: its zones, reach, routes, graph and figures."""
