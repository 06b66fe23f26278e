"""The API's own docs. Only `views` is imported as the site starts, and the rest when first read."""
