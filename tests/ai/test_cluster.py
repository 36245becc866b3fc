"""Tests that a Dask cluster gives the same results as local cores."""

from helpers import EXAMPLES


def test_a_cluster_gives_the_same_results_as_local_cores(cli):
    from distributed import LocalCluster

    with LocalCluster(
        host="127.0.0.1", n_workers=2, threads_per_worker=1, dashboard_address=None, worker_dashboard_address=None
    ) as cluster:
        for arguments in (
            ["match", "basso", "mcts:sims=50", "easy", "--games", 6],
            ["best", EXAMPLES / "positions.jsonl", "--sims", 60, "--format", "csv"],
            ["review", EXAMPLES / "records", "--sims", 20, "--format", "csv"],
        ):
            assert (
                cli(*arguments, "--seed", 1, "--cluster", cluster.scheduler_address).out
                == cli(*arguments, "--seed", 1).out
                != ""
            )
