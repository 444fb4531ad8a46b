"""A hero's own sheet: stats, pools and animal form."""
