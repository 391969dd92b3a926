"""The `crib` command. Each command imports what is heavy only when it runs."""
