"""Learning the tables that are played by sampling: five-card, three-handed, partners, lowball."""
