"""Speed, memory and accuracy. Each bench_NAME.py has a `measure(scratch)` that yields Figures."""
