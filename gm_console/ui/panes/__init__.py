"""The parts of the dashboard that are always on show, one file each."""
