"""Time zone, language, the daily hour and the day a month starts."""
