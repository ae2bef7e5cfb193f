"""Onboarding: what a person has told the coach, what to ask next, and saving it safely."""
