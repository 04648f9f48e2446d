"""What a client found and why, and the parts that clients are made of."""
