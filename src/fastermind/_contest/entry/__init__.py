"""The contest's entry as one file that needs nothing installed.

`template` is the entry's source code, and `writer` fills in the shipped tables. Both run on Python 3.6, with
the standard library alone.
"""
