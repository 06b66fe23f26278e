"""Import and export the owner's cards and events. Start at `sheet_import.SheetImport`."""
