"""What a finished game comes to: its headline, its moment, and the record so far."""
