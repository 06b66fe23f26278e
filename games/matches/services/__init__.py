"""Every change to a match: lock it, check, write, and only then tell anybody."""
