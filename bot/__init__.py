"""Everything with a clock, a network or words."""
