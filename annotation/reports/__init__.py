"""Agreement tables, charts and what lies behind each figure."""
