"""The compiled engine. It trusts its callers: the Python layer checks every input first."""
