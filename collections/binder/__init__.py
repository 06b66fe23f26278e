"""Characters, events, codes, and the copies that fans own."""
