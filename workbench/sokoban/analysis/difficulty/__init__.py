"""How hard people find a level. `rating` and `model` are light; `estimate` loads numba."""
