"""Runs lusv, and a peer beside it, on a corpus. `tools/dev bench --help` lists the options."""
