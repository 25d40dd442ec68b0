"""The docks, bars and dialogs of the dungeon editor."""
