"""Square grids. Arrays are `[y, x]`; a set of cells is an `(n, 2)` array of `(x, y)`."""
