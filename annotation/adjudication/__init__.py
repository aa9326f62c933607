"""Settling disagreements, and the links that follow from the answers and the decisions."""
