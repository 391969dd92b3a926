"""The guided game: whether a person has it on, and what they have been taught."""
