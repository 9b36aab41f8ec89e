"""What a chat has yet to be told, and when. No I/O: the store keeps it, the sender sends it."""
