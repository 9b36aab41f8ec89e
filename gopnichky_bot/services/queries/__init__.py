"""Looking things up. Nothing here writes."""
