"""What all positions and records share."""
