"""The array job of docs/examples/slurm, on a Slurm cluster of one node that the test starts."""

import os
import shutil
import socket
import subprocess

from campaigns import FAULTY, CampaignTest
from databases import query

from support import PASSFUZZ, ROOT

CONFIGURATION = """
ClusterName=local
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket={folder}/munge.sock
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName={host} NodeAddr=127.0.0.1 CPUs=4
PartitionName=p Nodes=ALL Default=YES State=UP
"""


def free_ports():
    with socket.socket() as first, socket.socket() as second:
        for listener in (first, second):
            listener.bind(("127.0.0.1", 0))
        return first.getsockname()[1], second.getsockname()[1]


class SlurmTest(CampaignTest):
    def setUp(self):
        super().setUp()
        if os.geteuid() or not all(map(shutil.which, ("munged", "slurmctld", "slurmd", "sbatch"))):
            self.skipTest("it needs root, and the packages slurmctld slurmd slurm-client munge")
        host = socket.gethostname().split(".")[0]
        text = CONFIGURATION.format(host=host, ports=free_ports(), folder=self.folder)
        self.environment = {
            **os.environ,
            "SLURM_CONF": str(self.write("slurm.conf", text)),
            "PASSFUZZ": str(PASSFUZZ),
        }
        self.folder.chmod(0o755)  # munged wants every user to reach its socket
        self.slurm("mungekey", "--create", "--keyfile", self.folder / "munge.key")
        files = {"key-file": "key", "socket": "sock", "pid-file": "pid", "seed-file": "seed"}
        self.serve("munged", "-F", *(f"--{o}={self.folder}/munge.{f}" for o, f in files.items()))
        self.wait_until((self.folder / "munge.sock").exists, "munged was up")
        self.serve("slurmctld", "-D")
        self.serve("slurmd", "-D")
        self.wait_until(lambda: "idle" in self.slurm("sinfo", status=None), "the node was idle")
        self.addCleanup(self.slurm, "scancel", "--partition=p")

    def serve(self, *words):
        log = self.enterContext(open(self.folder / f"{words[0]}.log", "w"))
        daemon = subprocess.Popen(words, env=self.environment, stdout=log, stderr=log)
        self.addCleanup(daemon.wait)
        self.addCleanup(daemon.terminate)

    def slurm(self, *words, **options):
        return self.command(*words, env=self.environment, **options).stdout

    def submit(self, *words):
        """Returns the id of the merge job."""
        return self.slurm(ROOT / "docs/examples/slurm/submit.sh", *words).strip()

    def wait_for(self, job):
        self.wait_until(lambda: not self.slurm("squeue", "--noheader"), "the jobs were done")
        self.assertIn("JobState=COMPLETED", self.slurm("scontrol", "show", "job", job))

    def test_shards_are_merged_even_if_they_are_cut_short(self):
        options = (*FAULTY, "--passes", "crash", "--size", 30, "--seed", 1)
        self.wait_for(self.submit("the results", 3, *options, "--count", 50))
        merged = self.folder / "the results/passfuzz.db"
        self.assertEqual(
            query(merged, "SELECT shard, programs FROM campaigns ORDER BY shard"),
            [("1/3", 50), ("2/3", 50), ("3/3", 50)],
        )
        (whole,) = self.fuzz(*options, "--count", 150, plugin=())["findings"]
        self.assertEqual(query(merged, "SELECT hits FROM findings"), [(whole["hits"],)])
        self.assertIn("crash_on_max", (self.folder / "the results/report.html").read_text())

        job = self.submit("endless", 1, *options, "--time", 0)
        logs = self.folder / "endless"
        self.wait_until(
            lambda: any("new finding" in log.read_text() for log in logs.glob("shard-*.log")),
            "the shard had a finding",
        )
        self.slurm("scancel", "--name=passfuzz", "--batch", "--signal=TERM")
        self.wait_for(job)
        endings = "SELECT ending, (SELECT count(*) FROM findings) FROM campaigns"
        self.assertEqual(query(logs / "passfuzz.db", endings), [("interrupted", 1)])
