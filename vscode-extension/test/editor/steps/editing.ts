import assert from "node:assert/strict";
import { BRIEFLY, eventually, type Step } from "../user";
import type { Workbench } from "../workbench";

const DESK = `anchor Private {
    require: legal_basis_present
    reject: [pii_exposd]
    on_violation: raise LeakError
}

anchor Steady {
    require: deterministic
    confidence_floor: 0.8
}

flow Reply(ticket: String) -> String {
    step Answer { given: ticket ask: "Reply." output: String }
}

run Reply("Hello") constrained_by [Private, Steady]
`;

export function editing(step: Step, workbench: Workbench): void {
  step("a mistake is marked, and a quick fix mends it", async (user) => {
    workbench.write("reception.axon", DESK);
    await user.open("reception.axon");
    const squiggle = user.editor.locator(".squiggly-error").first();
    await squiggle.waitFor({ state: "attached" });
    await user.goTo(3, 16);
    await user.hoverShows("Did you mean `pii_exposed`?");
    await eventually(async () => {
      await user.press("Escape", "Control+.");
      await user.page.locator(".action-widget .monaco-list-row.focused", { hasText: "pii_exposed" }).waitFor(BRIEFLY);
    });
    await user.press("Enter");
    await user.line("[pii_exposed]").waitFor();
    await squiggle.waitFor({ state: "detached" });
  });

  step("hover explains a catalog value", async (user) => {
    await user.goTo(8, 18);
    await user.hoverShows("byte for byte");
  });

  step("completion offers the catalog", async (user) => {
    await user.goTo(8, 27);
    await user.press("Enter");
    await user.page.keyboard.type("enforce: on_r");
    await eventually(async () => {
      await user.press("Escape", "Control+Space");
      await user.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "on_return" }).waitFor(BRIEFLY);
    });
    await user.press("Enter", "Control+s");
    await eventually(() => assert.match(workbench.read("reception.axon"), /deterministic\n {4}enforce: on_return\n/));
  });
}
