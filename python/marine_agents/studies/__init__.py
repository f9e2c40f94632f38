"""Many runs, on one machine or a cluster: a study file is planned into jobs, and their results become tables."""
