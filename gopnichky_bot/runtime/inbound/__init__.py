"""Updates from Telegram, from their arrival to their commit."""
