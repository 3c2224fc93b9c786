"""The default system, in three layers, which `system.py` joins.

`filter` is the inference, with arrays in and out. `features` turns a match into the filter's
design matrix. `shown` is what players see: a rating, its step and the parts of that.
"""
