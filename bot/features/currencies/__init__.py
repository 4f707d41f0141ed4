"""Foreign amounts, exchange rates, and changing a ledger's currency."""
