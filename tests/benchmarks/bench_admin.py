"""workspace-admin.py on a few hundred workspaces, scaled to 10,000."""

import resource
import shutil

from benchmarks.harness import Figure, peak_mib, seconds
from deployment.deployed import eat, workspace
from support import command

FEW, MANY, DEPLOYED = 20, 200, 10_000


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(scratch):
    model = workspace(scratch / "model", weigh_ins=365)
    for days_ago in range(90):
        eat(model, days_ago, 2400)  # Off target, so that `upgrade` has to read them all.
    for number in range(MANY):
        group = "few" if number < FEW else "rest"
        shutil.copytree(model, scratch / "all" / group / f"workspace-{number}")

    def run(name, *flags, root=scratch / "all"):
        return command("workspace-admin", name, "--root", root, *flags)

    for words, limit in ((("check",), 300), (("check", "--full"), None), (("upgrade",), None)):
        before = cpu_seconds()
        scaled = seconds(run(*words)) * DEPLOYED / MANY
        yield Figure(f"{' '.join(words)}, scaled from {MANY} to 10,000", scaled, "s", at_most=limit)
        yield Figure("  of processor time", (cpu_seconds() - before) * DEPLOYED / MANY, "s")
    few, many = peak_mib(run("check", root=scratch / "all/few")), peak_mib(run("check"))
    yield Figure("check, peak memory", many, "MiB")
    yield Figure(f"check, more memory for {MANY} than for {FEW}", many - few, "MiB", at_most=2)
