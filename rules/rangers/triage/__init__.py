"""Triage in Star Rangers: the dying, then first aid, and then the best course of care that the supplies allow."""
