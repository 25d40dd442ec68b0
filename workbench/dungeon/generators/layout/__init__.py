"""Laying out a graph of rooms on one floor, so that its ways neither cross nor touch."""
