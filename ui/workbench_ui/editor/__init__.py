"""What every kind's editor shares. It knows no kind by name."""
