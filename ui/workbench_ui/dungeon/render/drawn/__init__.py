"""The map as if drawn in ink, in vectors: for the canvas, pictures and printed pages."""
