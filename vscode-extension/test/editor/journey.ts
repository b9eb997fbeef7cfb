// One user's way through the packaged extension, in one window. Each step goes on from the one before.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { drafts } from "./steps/drafts";
import { editing } from "./steps/editing";
import { explorer } from "./steps/explorer";
import { folder } from "./steps/folder";
import { host, untrustedHost } from "./steps/host";
import { replay } from "./steps/replay";
import { panel } from "./steps/panel";
import { firstStart, recovery } from "./steps/server";
import { type Step, User } from "./user";
import { Workbench } from "./workbench";

const workbench = new Workbench({});
after(() => workbench.close());
// Through `exit`, which stops code-server.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

let hasFailed = false;
const step: Step = (name, act) => {
  test(name, async (context) => {
    if (hasFailed) return context.skip("an earlier step failed");
    try {
      await act(new User(workbench));
    } catch (error) {
      hasFailed = true;
      const picture = path.join(mkdtempSync(path.join(tmpdir(), "axon-failure-")), "window.png");
      await workbench.page?.screenshot({ path: picture });
      context.diagnostic(`The window at the failure: ${picture}`);
      throw error;
    }
  });
};

for (const steps of [firstStart, editing, panel, drafts, untrustedHost, explorer, folder, replay, host, recovery])
  steps(step, workbench);
