"""Small worked examples of model counting and search. Each module has `run(job) -> DemoOutput`."""
