"""What every app shares: commands, forms, bulk writes and array files."""
