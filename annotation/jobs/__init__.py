"""Work that is slower than a page load."""
