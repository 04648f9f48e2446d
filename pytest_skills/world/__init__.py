"""The throwaway filesystem, its packages and its running clients."""
