"""Pictures for the group chat: of a result, a podium, or one player's part of an event.

The site lays one out as a list of shapes, and posters.js draws those into a PNG. So the letters
come from the phone, which has every script, and not from a server that may have no font at all.
"""
