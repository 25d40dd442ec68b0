"""The docks of a planet, its legend and its dialogs."""
