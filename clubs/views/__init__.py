"""The pages of clubs, events and score pads. They leave changes to `clubs.services`."""
