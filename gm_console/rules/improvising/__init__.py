"""Random tables, people from nothing, and what the GM might do on a miss."""
