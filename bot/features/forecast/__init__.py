"""The projection in chat: on request, daily, and when a period closes."""
