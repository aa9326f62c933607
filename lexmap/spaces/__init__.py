"""Vector spaces in which the terms of two languages can be compared."""
