import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import which from "which";
import { dryRunCommand } from "../../src/dryRun/shellCommand";

const AWKWARD = `it's "so" ‘odd’ $HOME \`id\` $(id) !! %PATH% a&b|c <d> ^ * \\ \\' \\\\ \\n\n\t\r\u001b é 😀 \u200b end\\`;
const FILE = "/my files/it's $here/a.axon";

const folder = mkdtempSync(path.join(tmpdir(), "axon's $bin "));
const echo = path.join(folder, "axon-lsp");
writeFileSync(echo, `#!/bin/sh\nprintf '%s\\n' "$@"\nif [ "$4" = - ]; then cat; fi\n`, { mode: 0o755 });
after(() => rmSync(folder, { recursive: true }));

for (const name of ["sh", "bash", "zsh", "fish", "pwsh"]) {
  const shell = which.sync(name, { nothrow: true });
  test(`${name} passes the file and the case as they are, however long`, { skip: !shell && "not installed" }, () => {
    for (const output of [AWKWARD, AWKWARD.repeat(2000)]) {
      const script = path.join(folder, "command.ps1");
      writeFileSync(script, dryRunCommand(shell!, echo, FILE, { anchors: ["A"], output }));
      const words = execFileSync(shell!, [script], { encoding: "utf8" }).trimEnd().split("\n");
      assert.deepEqual(words.slice(0, 3), ["dry-run", FILE, "--case"]);
      assert.deepEqual(JSON.parse(words.at(-1)!), { anchors: ["A"], output });
    }
  });
}

test("an evidence path no longer depends on the working folder", () => {
  assert.equal(
    dryRunCommand("", "axon-lsp", "/p/src/a.axon", { run: "F", evidence: "../docs" }),
    `axon-lsp dry-run /p/src/a.axon --case '{"run":"F","evidence":"/p/docs"}'`,
  );
});

test("a host file in use is passed on", () => {
  assert.equal(
    dryRunCommand("", "x", "a", { run: "F" }, "/my rules.py"),
    `x dry-run a --host '/my rules.py' --case '{"run":"F"}'`,
  );
});

test("cmd.exe is shown nothing that it would act on", () => {
  const argument = dryRunCommand("C:\\Windows\\CMD.EXE", "axon-lsp", "a.axon", { run: "F", output: AWKWARD }).split(
    "--case ",
  )[1]!;
  assert.doesNotMatch(argument, /[&|<>^%!\n]|\\\\/);
  assert.deepEqual(JSON.parse(argument.slice(1, -1).replaceAll('\\"', '"')), { run: "F", output: AWKWARD });
});

test("fish and PowerShell have their own escapes", () => {
  const judged = { run: "F", output: "it's\n" };
  assert.equal(
    dryRunCommand("/bin/fish", "x", "a", judged),
    String.raw`x dry-run a --case '{"run":"F","output":"it\'s\\n"}'`,
  );
  assert.equal(
    dryRunCommand("pwsh.exe", "x", "a’s", judged),
    String.raw`'{"run":"F","output":"it''s\n"}' | & 'x' dry-run 'a’’s' --case -`,
  );
});
