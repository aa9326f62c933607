#!/usr/bin/env python3
"""The same as the `lexmap` command."""

from lexmap.site.main import main

if __name__ == "__main__":
    main()
