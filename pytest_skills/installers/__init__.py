"""Installers that belong to no one client, and the list of all installers."""
