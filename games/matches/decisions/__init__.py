"""The rules of a live table: windows, clocks, leaving and endings. Nothing here does I/O."""
