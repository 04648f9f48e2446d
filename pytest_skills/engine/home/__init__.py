"""A person's own set-up: what each agent on the machine is sent, and what is amiss."""
