"""The browser table: a server over `live`, and the page that it serves."""
