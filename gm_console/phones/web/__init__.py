"""What answers a phone. It sees the campaign only through `Showing`."""
