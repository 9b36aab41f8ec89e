"""The moving parts: updates come in, deadlines pass, and messages go out."""
