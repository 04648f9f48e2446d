"""Running the engine on two states, and comparing them."""
