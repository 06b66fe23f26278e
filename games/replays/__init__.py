"""A finished match, frame by frame, with every hand shown."""
