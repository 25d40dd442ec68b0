"""Tests that refuse a position or a move. None of them may lose a solution."""
