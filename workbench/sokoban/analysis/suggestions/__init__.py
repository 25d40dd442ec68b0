"""Small changes to a level, judged by the difficulty. `search` and its kin load numba."""
