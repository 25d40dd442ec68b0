"""The window: its tabs, docks, files, session and recovery. It knows no kind by name."""
