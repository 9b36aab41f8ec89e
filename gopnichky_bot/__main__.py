from gopnichky_bot.cli import main

main()
