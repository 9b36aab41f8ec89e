"""Work that no update asks for: deadlines, bots' moves, erasures and recounts."""
