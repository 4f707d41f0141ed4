"""Bills that repeat, and plans for one day."""
