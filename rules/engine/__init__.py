"""What every rule runs on: state, scenes, actions, events, consent and the timeline."""
