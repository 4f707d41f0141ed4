"""Pure functions over values: no I/O and no clock."""
