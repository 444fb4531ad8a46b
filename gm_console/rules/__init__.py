"""The game itself: state, commands and events, with no I/O and no sentences."""
