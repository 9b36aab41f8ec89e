"""State in; text, buttons and pictures out. Every Ukrainian word lives here."""
