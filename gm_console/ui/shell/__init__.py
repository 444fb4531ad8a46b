"""What ties the dashboard together. Only this knows both the pages and the keys."""
