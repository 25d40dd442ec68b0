"""The docks and dialogs of the scene editor."""
