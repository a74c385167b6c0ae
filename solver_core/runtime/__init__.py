"""What long work needs: jobs, folders and compiled kernels."""
