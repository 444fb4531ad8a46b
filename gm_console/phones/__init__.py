"""The players' pages: their links, their server, and what players send to the GM."""
