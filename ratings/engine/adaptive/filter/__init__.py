"""Assumed-density filtering of a Thurstone model, under several hypotheses at once.

It knows nothing of players: a side's performance is any linear function of its variables, plus
normal noise. Every array has the hypotheses as its first axis, unless a comment says otherwise.
"""
