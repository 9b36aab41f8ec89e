"""What a chat has yet to be told, and when. No I/O: the store keeps it, the courier sends it."""
