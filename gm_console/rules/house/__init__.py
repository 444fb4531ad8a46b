"""A table's own game: settings, reworded moves, closing questions and options."""
