"""What the GM's own files become in a campaign."""
