"""The yardstick: python-telegram-bot as it comes, doing nothing but answering taps."""

import os

from telegram import Update
from telegram.ext import ApplicationBuilder, CallbackQueryHandler, ContextTypes


async def answer(update: Update, _: ContextTypes.DEFAULT_TYPE) -> None:
    assert update.callback_query
    await update.callback_query.answer()


if __name__ == "__main__":
    application = (
        ApplicationBuilder()
        .token(os.environ["BOT_TOKEN"])
        .base_url(f"{os.environ['TELEGRAM_API_URL']}/bot")
        .concurrent_updates(True)
        .build()
    )
    application.add_handler(CallbackQueryHandler(answer))
    application.run_webhook(port=int(os.environ["PORT"]), webhook_url=os.environ["WEBHOOK_URL"])
