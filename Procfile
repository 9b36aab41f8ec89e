release: python -m gopnichky_bot migrate
web: python -m gopnichky_bot run
