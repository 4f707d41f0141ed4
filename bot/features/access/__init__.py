"""Who may use the bot, and arriving and leaving."""
