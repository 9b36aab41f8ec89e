"""What a person does alone, in their private chat or on home: puzzles, and their progress."""
