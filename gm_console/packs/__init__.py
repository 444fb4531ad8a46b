"""Content packs and files of random tables: reading, checking and installing them."""
