"""Many cores, a cluster, and runs that end badly."""

import io
import os
import random
import signal
import subprocess
import sys
import threading
import time

import dask
import psutil
import pytest
from conftest import PAIRS, SAMPLE, alsel, python, write
from distributed import LocalCluster

import alsel_spacy
from alsel_spacy.util.cluster import connect
from alsel_spacy.util.workers import default_jobs

# Numbered, since `learn` leaves repeats out.
CORPUS = [(f"{a} {n}", f"{b} {n}") for n, (a, b) in enumerate(random.Random(0).choices(PAIRS, k=4500))]
LOOPBACK = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    return [write(folder / name, "\n".join(side)) for name, side in zip("ab", zip(*CORPUS, strict=True), strict=True)]


@pytest.fixture(scope="module")
def local():
    return alsel_spacy.learn(CORPUS)


def heed_interrupts():
    """A test run in the background ignores them, and so would its children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def start(*arguments, **options):
    command = [sys.executable, "-m", "alsel_spacy", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, preexec_fn=heed_interrupts, **pipes, **options)


def test_help_does_not_import_spacy():
    imported = python("-X", "importtime", "-m", "alsel_spacy", "--help").stderr
    assert "typer" in imported
    assert " spacy" not in imported


@pytest.mark.parametrize("command", ["tag", "select", "align"])
def test_two_jobs_print_what_one_does(command, folder, files):
    arguments = {"tag": [files[0]], "select": [folder, files[0]], "align": [folder, *files]}[command]
    one, two = (alsel(command, *arguments, "--format", "jsonl", "--jobs", n).stdout for n in (1, 2))
    assert len(one.splitlines()) == len(CORPUS)
    assert one == two


def test_two_jobs_learn_what_one_does(local):
    assert (
        alsel_spacy.learn(CORPUS, workers=alsel_spacy.Workers(2)).get_pipe("proposer").to_bytes()
        == local.get_pipe("proposer").to_bytes()
    )


@pytest.mark.parametrize("kill", [False, True])
def test_a_cluster_learns_the_same_lexicon_even_if_a_worker_dies(local, kill):
    with LocalCluster(n_workers=2, **LOOPBACK) as cluster, connect(cluster.scheduler_address) as workers:
        pids, killed = workers.client.run(os.getpid), []

        def kill_a_busy_worker():
            while not killed:
                busy = [
                    w.address
                    for w in list(cluster.scheduler.workers.values())
                    if any("run" in t.key for t in list(w.processing))
                ]
                killed.extend(os.kill(pids[address], signal.SIGKILL) for address in busy[:1])
                time.sleep(0.01)

        if kill:
            threading.Thread(target=kill_a_busy_worker, daemon=True).start()
        nlp = alsel_spacy.learn(CORPUS, workers=workers)
    assert len(killed) == kill
    assert alsel_spacy.lexicon(nlp) == alsel_spacy.lexicon(local)


@pytest.mark.parametrize(("lost", "message"), [("workers", "has no workers"), ("scheduler", "stopped answering")])
def test_a_cluster_that_is_lost_midway_gets_one_line(lost, message, files, tmp_path):
    impatient = "from alsel_spacy import cli; from alsel_spacy.util import cluster; cluster.TIMEOUT = 2; cli.main()"
    # Or closing a cluster that has no scheduler takes half a minute.
    with dask.config.set({"distributed.comm.timeouts.connect": "3s"}), LocalCluster(n_workers=1, **LOOPBACK) as cluster:
        arguments = ["learn", *files, "-o", tmp_path / "out", "--scheduler", cluster.scheduler_address]
        with subprocess.Popen([sys.executable, "-c", impatient, *arguments], stderr=subprocess.PIPE, text=True) as run:
            try:
                assert "Analysing" in run.stderr.readline()
                if lost == "workers":
                    cluster.scale(0)
                else:
                    cluster.sync(cluster.scheduler.close)
                run.wait(timeout=60)
            finally:
                run.kill()
            (line,) = run.stderr.read().splitlines()
    assert run.returncode == 1
    assert message in line


def test_a_worker_with_another_version_is_refused(monkeypatch):
    monkeypatch.setattr("alsel_spacy.util.cluster.version", lambda name: "0.0.1")
    with (
        LocalCluster(n_workers=1, **LOOPBACK) as cluster,
        connect(cluster.scheduler_address) as workers,
        pytest.raises(alsel_spacy.InputError, match=r"install 0\.0\.1"),
    ):
        list(workers.processes(max, 1, [2]))


def test_a_killed_worker_process_gets_one_line(files, tmp_path):
    with start("learn", *files, "-o", tmp_path / "out", "--jobs", 2) as run:
        assert b"Analysing" in run.stderr.readline()
        while not (children := psutil.Process(run.pid).children()):
            time.sleep(0.01)
        children[-1].kill()
        (line,) = run.stderr.read().splitlines()
    assert run.returncode == 1
    assert b"was killed" in line


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="only Linux has this call")
def test_the_default_jobs_keep_to_the_affinity():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(allowed)])
    try:
        assert default_jobs() == 1
    finally:
        os.sched_setaffinity(0, allowed)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has cgroups")
@pytest.mark.parametrize(
    "quota", [{"cpu.max": "300000 100000"}, {"cpu/cpu.cfs_quota_us": "300000", "cpu/cpu.cfs_period_us": "100000"}]
)
def test_the_default_jobs_keep_to_a_containers_quota(quota, monkeypatch):
    default_jobs()  # so that its imports come before the mocks
    cgroup = {f"/sys/fs/cgroup/{name}": text for name, text in quota.items()}
    with monkeypatch.context() as machine:
        machine.setattr("os.cpu_count", lambda: 64)
        machine.setattr("os.sched_getaffinity", lambda pid: set(range(64)))
        machine.setattr("os.path.exists", cgroup.__contains__)
        machine.setattr("builtins.open", lambda path: io.StringIO(cgroup[path]))
        jobs = default_jobs()
    assert jobs == 3


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_the_old_pipeline_and_no_debris(how, learned, files, tmp_path):
    alsel_spacy.save(learned, tmp_path / "out")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    with start(
        "learn", *files, "-o", tmp_path / "out", start_new_session=True, env=os.environ | {"TMPDIR": str(tmp_path)}
    ) as run:
        assert b"Analysing" in run.stderr.readline()
        time.sleep(0.3)
        os.killpg(run.pid, how)
        assert b"Traceback" not in run.stderr.read()
    assert run.returncode != 0
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
@pytest.mark.parametrize("work", ["list(Workers(2).processes(max, 0, range(9)))", "Workers(2).both(int, int)"])
def test_ctrl_c_during_a_fork_is_not_lost(work):
    code = f"""
import os, signal
from alsel_spacy.util.workers import Workers
os.register_at_fork(after_in_parent=lambda: signal.raise_signal(signal.SIGINT))
try:
    {work}
except KeyboardInterrupt:
    print("stopped")
"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("stopped\n", "")


def test_a_closed_pipe_ends_quietly(files):
    with start("tag", files[0]) as run:
        run.stdout.readline()
        run.stdout.close()
        assert run.stderr.read() == b""


def test_a_full_disk_gets_one_line(tmp_path):
    limit = (
        "import resource, alsel_spacy.cli as cli; resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6)); cli.main()"
    )
    result = python("-c", limit, "learn", *SAMPLE, "-o", tmp_path / "out")
    assert (result.returncode, "Traceback" in result.stderr, list(tmp_path.iterdir())) == (1, False, [])


def fail(message):
    raise alsel_spacy.InputError(message)


@pytest.mark.parametrize("jobs", [1, 2])
def test_of_two_steps_side_by_side_the_first_ones_error_is_raised(jobs):
    workers = alsel_spacy.Workers(jobs)
    assert workers.both(lambda: "first", lambda: "second") == ("first", "second")
    with pytest.raises(alsel_spacy.InputError, match="first"):
        workers.both(lambda: fail("first"), lambda: fail("second"))
    with pytest.raises(alsel_spacy.InputError, match="second"):
        workers.both(lambda: "first", lambda: fail("second"))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_a_step_runs_in_another_process_whose_death_is_noticed():
    code = """
import os, pytest, concurrent.futures
from alsel_spacy.util.workers import Workers
first, second = Workers(2).both(os.getpid, os.getpid)
assert first != second
with pytest.raises(concurrent.futures.BrokenExecutor):
    Workers(2).both(lambda: os._exit(1), os.getpid)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
