"""The scene editor's actions. Each module has a part of the editor, and the actions on it."""
