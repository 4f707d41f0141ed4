"""Multiple linear regression with its tests, intervals and stepwise selection."""
