"""What pages are made of: cells, a cursor, and cells built from a command's fields."""
