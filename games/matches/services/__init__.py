"""Every change to a match: lock it, check, write, and notify only after the commit."""
