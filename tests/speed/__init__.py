"""Tankard's speed beside the classic engine and the official Tank Royale server."""
