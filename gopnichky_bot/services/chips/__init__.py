"""The services that move chips."""
