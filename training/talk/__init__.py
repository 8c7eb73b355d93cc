"""The recipe for the network that understands the table."""
