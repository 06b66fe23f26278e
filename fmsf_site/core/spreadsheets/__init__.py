"""Read the lists that people upload, as CSV or workbooks. Start at `sheets.read_sheet`."""
