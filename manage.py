#!/usr/bin/env python
"""The `matador` command, for a checkout."""

from matador_site.cli import main

if __name__ == "__main__":
    main()
