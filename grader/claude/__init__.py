"""Ask Claude. Only `client` and `batches` import the SDK, which takes a second to load."""
