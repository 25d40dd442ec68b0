"""The solver at the designer's elbow. `advisor` joins these parts to the editor."""
