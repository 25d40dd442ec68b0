"""Art and painting, for the view and for the exports."""
