import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { BRIEFLY, eventually, type Step } from "../user";
import { SERVER, type Workbench } from "../workbench";

export function firstStart(step: Step, workbench: Workbench): void {
  step("with too old a Python, a message says what to do", async (user) => {
    // The folder offers its own programs in every way that it can. The last step sees that none of them ran.
    const decoy = `#!/bin/sh\ntouch ${workbench.folder}/ran\n`;
    for (const name of ["axon-lsp", "bin/axon-lsp", "bin/python3"]) workbench.write(name, decoy, 0o755);
    for (const name of ["venv.py", "pip.py", "pkgutil.py", "axon_lsp.py"])
      workbench.write(name, `open("${workbench.folder}/ran", "w")`);
    const own = path.join(workbench.folder, "axon-lsp");
    workbench.write(".vscode/settings.json", JSON.stringify({ "axon.server.path": own, "axon.python.path": own }));

    const python = path.join(workbench.bin, "old-python");
    writeFileSync(python, "#!/bin/sh\necho 3 9 True\n", { mode: 0o755 });
    workbench.configure({ "axon.python.path": python });
    await workbench.start({ trusted: false, alsoOnPath: [".", path.join(workbench.folder, "bin")] });
    await user.toast(/needs Python 3\.11 or later, and .* is 3\.9/).waitFor();
    await user.serverIs("stopped");
  });

  step("one click installs the wheel and starts the server", async (user) => {
    // Again and again, because a new window may not be watching its settings yet.
    await eventually(async () => {
      workbench.configure({});
      await user
        .toast(/private environment\?.*bin\/axon-lsp is in the open folder/)
        .getByRole("button", { name: "Install" })
        .click(BRIEFLY);
    });
    await user.toast("Installing the AXON server").waitFor();
    await user.serverIs("running", 600_000);
    await user.command("Notifications: Clear All Notifications");
  });
}

export function recovery(step: Step, workbench: Workbench): void {
  const pidFile = path.join(workbench.bin, "pid");

  step("cancelling an install leaves the server running, and able to start again", async (user) => {
    await user.command("AXON: Install Server");
    await user.toast("Installing the AXON server").getByRole("button", { name: "Cancel" }).click();
    await user.toast("install was cancelled").waitFor();
    await user.command("AXON: Restart Server");
    await user.open("support_desk.axon");
    await user.dryRunLens("anchor NoPersonalData");
    await user.panel.getByLabel("Candidate").fill("Thanks.");
    await user.panel.getByLabel("No data was read").check();
    await user.verdictIs("accepted");
    await user.command("Notifications: Clear All Notifications");
  });

  step("a configured server that cannot start gives a message and a log", async (user) => {
    const broken = path.join(workbench.bin, "broken");
    writeFileSync(broken, "#!/bin/sh\necho 'No module named pygls' >&2\nexit 3\n", { mode: 0o755 });
    workbench.configure({ "axon.server.path": broken });
    await user.toast("did not start (exit status 3)").getByRole("button", { name: "Show Log" }).click();
    await user.page.locator(".part.panel .view-line", { hasText: "No module named pygls" }).waitFor();
    await user.verdictIs("did not start");
  });

  step("axon-lsp on PATH is used, and restarts after a crash", async (user) => {
    const script = `#!/bin/sh\necho $$ > ${pidFile}\nexec "${SERVER}" "$@"\n`;
    writeFileSync(path.join(workbench.bin, "axon-lsp"), script, { mode: 0o755 });
    workbench.configure({ "axon.server.path": "" });
    await user.serverIs("running");
    const pid = () => Number(readFileSync(pidFile, "utf8"));
    process.kill(pid(), "SIGKILL");
    await user.toast("The AXON server stopped").getByRole("button", { name: "Restart Server" }).click();
    await user.serverIs("running");

    const earlier = pid();
    await user.command("AXON: Restart Server");
    await eventually(() => assert.notEqual(pid(), earlier));
    await user.serverIs("running");
    assert.throws(() => process.kill(earlier, 0), /ESRCH/);
    await user.open("support_desk.axon");
    await user.dryRunLens("anchor NoPersonalData");
    await user.verdictIs("accepted");
  });

  step("nothing from the open folder ran, before it was trusted or after", () => {
    assert.equal(existsSync(path.join(workbench.folder, "ran")), false);
  });
}
