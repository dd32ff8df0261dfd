"""What every D6 mechanic builds on: wounds, skills, rest periods, ailments, points and fees."""
