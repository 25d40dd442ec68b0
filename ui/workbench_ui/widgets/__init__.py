"""Forms, fields, plots, dialogs and the theme. They know no document."""
