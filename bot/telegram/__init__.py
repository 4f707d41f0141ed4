"""The running bot: receiver → gate → inbox → desk → outbox → sender."""
