"""The scene editor: its view, tools and panels, and the exports that need art."""
