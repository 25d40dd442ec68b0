"""What is built on the solver: verdicts, reasons, hints, difficulty, suggestions, the optimiser.

Modules with kernels load numba, and the window's side imports them only inside a worker's task.
"""
