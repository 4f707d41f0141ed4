"""Month-end projections: the models, and the replay that scores them."""
