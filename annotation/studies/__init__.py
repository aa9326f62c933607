"""Studies: synsets with their suggestions, people and rules."""
