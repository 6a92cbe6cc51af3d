# `make test-slurm` tries examples/sweep.sbatch on a one-node Slurm that it starts and stops. CI leaves it out.

.PHONY: test-slurm

test-slurm: all
	$(TEST_ENV) testbenches/slurm/run
