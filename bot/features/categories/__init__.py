"""Filing expenses, and keeping the categories."""
