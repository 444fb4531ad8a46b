"""How much the server takes. The manual states these."""

BODY_BYTES = 4_096
HEADER_BYTES = 16_384
REQUEST_SECONDS = 10
CONNECTIONS = 128
STREAMS_A_LINK = 12
STREAM_SECONDS = 300
"""A page then connects again, and a phone that has gone gives up its place."""
REQUESTS_A_MINUTE = 600
"""To one link."""
PROPOSALS_A_MINUTE = 30
MISSES_A_MINUTE = 60
"""Wrong links, from all comers together."""
