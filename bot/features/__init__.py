"""Each feature is a folder of its actions, views and charts."""
