"""The one loop, which feeds the referee and carries out what it asks."""
