"""What the pages of several parts share."""
