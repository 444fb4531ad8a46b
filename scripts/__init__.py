"""Tools for developers: the benchmark, the kill trial, screenshots and the wheel check."""
