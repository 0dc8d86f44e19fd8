"""The games. `registry.py` lists them; no other shared code names one."""
