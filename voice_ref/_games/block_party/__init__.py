"""Block Party, in which players build objects from cubes and others guess them."""
