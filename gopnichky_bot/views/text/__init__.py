"""Names, numbers and lists, as every other view writes them."""
