"""Mastery, review and mock exams: pure functions of attempts and the time."""
