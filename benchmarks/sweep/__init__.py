"""Every command, route and main screen, timed on careers of each size."""
