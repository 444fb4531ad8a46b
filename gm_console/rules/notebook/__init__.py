"""The GM's notes and clocks."""
